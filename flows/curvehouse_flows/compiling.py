"""Compile the models' loops in another process, while a first refresh loads its files on one core.

Numba keeps what it compiles on disk, so this happens once after an install. A refresh that gets there sooner, or whose
helper fails, compiles what it needs by itself.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from curvehouse.store.digests import code_digest


def _done_marker() -> Path:
    return Path(os.environ["NUMBA_CACHE_DIR"], f"compiled-{code_digest()}")


@contextmanager
def compiling_ahead() -> Iterator[None]:
    if _done_marker().exists():
        yield
        return
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as helper:
        try:
            yield
        finally:
            helper.kill()


def _compile() -> None:
    """In the order in which a refresh needs them."""
    import numpy as np

    from curvehouse_models.curves.plausibility import Quotes, find_faults
    from curvehouse_models.forest import Forest, ForestSettings

    x, one_each, neither = np.eye(2), np.arange(2), np.zeros(2, bool)
    find_faults(Quotes(one_each, x[0], x, one_each, neither, neither))
    forest = Forest(x, ForestSettings())
    forest.predict_each(x, x[0], [1, 1], seeds=[0, 0])
    forest.importance(x[0], 1, seed=0)
    _done_marker().touch()


if __name__ == "__main__":
    _compile()
