import psutil
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.sources.simulated import write_economy
from curvehouse.store import loading
from curvehouse_flows import reading_ahead
from support import query, refresh

pytestmark = pytest.mark.slow
LOAD_ALONE = {"command": "load", "skip": ["build_features", "fit", "settle", "build_marts"]}


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setattr(reading_ahead, "_WORTH_WORKERS_BYTES", 0)
    write_economy(tmp_path / "data", first="2005-01", first_vintage="2011-01", last="2011-12", seed=0)
    return tmp_path / "data"


def test_files_read_by_workers_land_as_those_read_here(data, tmp_path, monkeypatch):
    read_here, read_file = [], loading.read_file
    refresh(alone := tmp_path / "alone.duckdb", data, jobs=1, **LOAD_ALONE)
    monkeypatch.setattr(loading, "read_file", lambda name, *rest: read_here.append(name) or read_file(name, *rest))
    refresh(helped := tmp_path / "helped.duckdb", data, jobs=2, **LOAD_ALONE)
    assert len(read_here) == 1
    for table in ("ops.files", "raw.curve_quotes", "raw.series", "raw.macro_editions", "raw.macro_values"):
        expected = query(alone, f"from {table} order by all")
        assert len(expected)
        assert query(helped, f"from {table} order by all").equals(expected)


def test_the_first_bad_file_is_refused_by_name_and_the_workers_stop(data, tmp_path):
    for name in ("y.csv", "z.csv"):
        (data / name).write_text("DATE,DGS10\n2011-01-03,high\n")
    with pytest.raises(CurvehouseError, match=r"y\.csv"):
        refresh(tmp_path / "w.duckdb", data, jobs=2, **LOAD_ALONE)
    assert not [child for child in psutil.Process().children() if "LokyProcess" in " ".join(child.cmdline())]
