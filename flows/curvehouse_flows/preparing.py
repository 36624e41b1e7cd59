"""Fill the user's cache in other processes, while a first refresh loads its files on one core.

What is cached stays on disk, so this happens once after an install. A refresh that gets there sooner, or whose helpers
fail, does what it needs by itself.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from curvehouse.store.digests import code_digest


def _folder() -> Path:
    return Path(os.environ["NUMBA_CACHE_DIR"])


def parse_project() -> None:
    from curvehouse.project import project_folder
    from curvehouse.store.dbt_project import Project

    Project(project_folder(), _folder() / "dbt").graph()


def compile_loops() -> None:
    """In the order in which a refresh needs them."""
    import numpy as np

    from curvehouse_models.curves.plausibility import Quotes, find_faults
    from curvehouse_models.forest import Forest, ForestSettings

    x, one_each, neither = np.eye(2), np.arange(2), np.zeros(2, bool)
    find_faults(Quotes(one_each, x[0], x, one_each, neither, neither))
    forest = Forest(x, ForestSettings())
    forest.predict_each(x, x[0], [1, 1], seeds=[0, 0])
    forest.importance(x[0], 1, seed=0)


def bundle_charts() -> None:
    """The report comes last, so this takes only the time that nothing else wants."""
    if sys.platform != "win32":
        os.nice(19)
    from curvehouse.report.page_script import page_script

    page_script()


_CHORES = {chore.__name__: chore for chore in (parse_project, compile_loops, bundle_charts)}


def _done_marker(chore: str) -> Path:
    return _folder() / f"{chore}-{code_digest()}"


@contextmanager
def preparing_ahead(jobs: int | None) -> Iterator[None]:
    with ExitStack() as helpers:
        for chore in _CHORES:
            if jobs != 1 and not _done_marker(chore).exists():
                command = [sys.executable, "-P", "-m", __name__, chore]
                helper = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
                helpers.callback(helpers.enter_context(helper).kill)
        yield


def _do_chore(chore: str) -> None:
    _folder().mkdir(parents=True, exist_ok=True)
    _CHORES[chore]()
    _done_marker(chore).touch()


if __name__ == "__main__":
    gc.disable()  # each makes millions of objects, and next to no garbage
    _do_chore(sys.argv[1])
    gc.freeze()
