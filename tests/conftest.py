import os
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest
from filelock import FileLock
from hypothesis import settings

import support
from curvehouse.sources.download import PUBLISHERS
from curvehouse_flows import refresh as steps
from curvehouse_flows.request import Request
from curvehouse_flows.selection import select_studies
from worlds import build_worlds

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

OTHER_STUDIES = {
    "macro_small": """kind = "macro"
        revised_vintage = "2017-12"
        first_origin = "2015-01"
        first_scored_origin = "2015-01"
        first_real_time_origin = "2015-06"
        [[cells]]
        data = "revised"
        models = ["ar", "linear_boosting"]
        targets = ["INDPRO", "UNRATE"]
        target_types = ["direct", "path_average"]
        horizons = [1, 2]
        [[cells]]
        models = ["random_forest"]
        feature_sets = ["F-MARX"]
        targets = ["INDPRO"]
        horizons = [3]""",
    "bonds_small": """kind = "bonds"
        models = ["m1", "lf010"]
        horizons = [1, 3]
        first_origin = "2016-10"
        first_scored_origin = "2016-10"
        particles = 200""",
    "cycle_small": """kind = "cycle"
        first_month = "1998-01"
        last_learning_month = "2010-12"
        last_month = "2016-12"
        first_origin = "2012-01"
        first_scored_origin = "2012-01" """,
    "daily_small": """kind = "daily"
        models = ["uniform"]
        seeds = [0, 1]
        first_day = 2017-01-02
        passes = 2""",
}


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of `make check`")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"shared", "real_data"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """Builds each expensive thing once, for all xdist workers."""
    root = tmp_path_factory.getbasetemp()
    root = root.parent if os.environ.get("PYTEST_XDIST_WORKER") else root

    def once(name, build):
        with FileLock(root / f"{name}.lock"):
            if not (root / name / "done").exists():
                shutil.rmtree(root / name, ignore_errors=True)
                (root / name).mkdir()
                build(root / name)
                (root / name / "done").touch()
        return root / name

    return once


@pytest.fixture(scope="session", autouse=True)
def _no_outside_world(tmp_path_factory):
    """Downloads go nowhere unless a test starts a server, and Prefect sees none of the developer's settings."""
    with pytest.MonkeyPatch.context() as patch:
        for publisher in PUBLISHERS:
            patch.setenv(publisher.variable, "none:")
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            patch.delenv(name)
        patch.setenv("PREFECT_HOME", str(tmp_path_factory.mktemp("prefect")))
        for name in ("PREFECT_API_URL", "PREFECT_PROFILE", "CURVEHOUSE_DB"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def real_data():
    if not (folder := os.environ.get("CURVEHOUSE_TEST_DATA")):
        pytest.skip("needs the publishers' files: set CURVEHOUSE_TEST_DATA (see docs/development.md)")
    return Path(folder)


@pytest.fixture(scope="session")
def files(shared):
    return shared("files", lambda folder: support.economy(folder / "data")) / "data"


@pytest.fixture(scope="session")
def study(shared):
    return str(shared("study", lambda folder: (folder / "small.toml").write_text(support.SMALL_STUDY)) / "small.toml")


@pytest.fixture(scope="session")
def small(shared, files, study):
    """A published warehouse with the small study. Read only."""
    return shared("small", lambda folder: support.refresh(folder / "w.duckdb", files, study=study, jobs=2)) / "w.duckdb"


@pytest.fixture(scope="session")
def earlier(shared, files, study):
    """The same, built from the files of two months before."""

    def build(folder):
        support.refresh(folder / "w.duckdb", support.cut(files, folder / "data", "2010-11-12", "2010-10"), study=study)

    return shared("earlier", build) / "w.duckdb"


@pytest.fixture(scope="session")
def worlds(shared):
    return shared("worlds", build_worlds)


@pytest.fixture
def db(small, tmp_path):
    """A copy of the small warehouse, at an awkward path."""
    (folder := tmp_path / "l'été 2011").mkdir()
    return Path(shutil.copy(small, folder / "my curves.duckdb"))


@pytest.fixture(scope="session")
def demo(shared):
    """The demo as a user runs it, and then a small study of every other kind. Read only."""

    def build(folder):
        result = support.cli("demo", cwd=folder)
        assert result.returncode == 0, result.stderr
        (folder / "stdout.txt").write_text(result.stdout)
        requests = []
        for name, text in OTHER_STUDIES.items():
            (folder / f"{name}.toml").write_text(text)
            requests.append(
                Request(folder / "demo.duckdb", is_offline=True, study=str(folder / f"{name}.toml"), jobs=1)
            )

        def all_at_once(request, stored):
            return [select_studies(own, stored)[0][0] for own in requests], []

        with patch.object(steps, "select_studies", all_at_once):
            steps.run_steps(steps.Refresh(requests[0]))

    return shared("demo", build) / "demo.duckdb"
