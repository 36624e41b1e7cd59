"""Datasets in a refresh: downloaded, added by a package, and never in the way."""

import re
from datetime import date

import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.sources import datasets
from curvehouse.sources.simulated import write_economy
from publishers import Site, serving
from support import ROOT, query, refresh

PAGE = (ROOT / "docs/own_data.md").read_text()
EXAMPLE = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
LOADED = """select series, min(coalesce(dates.known_date, indicators.known_date))::text as known
    from raw.indicators left join raw.release_dates as dates using (observation_date) group by all"""


@pytest.fixture(scope="module")
def economy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("economy")
    write_economy(folder, first="1990-01", first_vintage="1991-12", last="1991-12", seed=2)
    return folder


@pytest.fixture
def site(economy):
    site = Site(economy)
    site.files |= {
        "/fred?id=DFF": b"observation_date,DFF\n1991-12-02,4.9\n1991-12-03,4.7\n",
        "/fred?id=ICSA": b"observation_date,ICSA\n1991-12-07,480000\n1991-12-14,470000\n",
        "/spf/spf-release-dates.txt": b"Survey  True Deadline Date  News Release Date\n1991 Q4  11/16/91  11/21/91\n",
        "/spf/historical-data/meanLevel.xlsx": b"YEAR,QUARTER,TBILL2\n1991,4,4.8512\n",
        "/spf/historical-data/medianLevel.xlsx": b"YEAR,QUARTER,TBILL2\n1991,4,4.85\n",
    }
    return site


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a package as pip would, with the entry point that the docs show."""

    def write(source):
        entry = re.search(r'entry-points\."(.*)"\]\n(\w+) = "(.*)"', PAGE)
        (info := tmp_path / "my_data-1.dist-info").mkdir()
        (info / "METADATA").write_text("Name: my-data\nVersion: 1\n")
        module = f"my_data_{tmp_path.name}"
        (info / "entry_points.txt").write_text(f"[{entry[1]}]\n{entry[2]} = {entry[3].replace('my_data', module)}\n")
        (tmp_path / f"{module}.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)
        datasets.added.cache_clear()

    yield write
    datasets.added.cache_clear()


def download(path, site):
    with serving(site, today=date(1992, 1, 11)) as publishers:
        run = refresh(path / "w.duckdb", publishers=publishers, skip=["build_features", "fit", "build_marts"])
    assert not run.warnings
    return dict(query(path / "w.duckdb", LOADED).to_numpy().tolist())


def test_the_docs_example_is_downloaded_beside_the_built_in_datasets(tmp_path, site, install):
    install(EXAMPLE)
    assert download(tmp_path, site) == {
        "claims": "1991-12-12",
        "funds_rate": "1991-12-03",
        "spf_bill_0": "1991-11-21",
        "spf_median_bill_0": "1991-11-21",
    }


def test_no_dataset_can_stop_a_refresh(tmp_path, site, install, capsys):
    install(EXAMPLE.replace("dates + pd", "dates - pd"))
    site.outages["spf"] = 503
    site.faults["/fred?id=DFF"] = [b"DATE,DGS2\n1990-01-02,4\n"]
    assert download(tmp_path, site) == {}
    notes = capsys.readouterr().err
    assert all(cause in notes for cause in ("known on that day or later", "HTTP 503", "holds other data"))


def test_a_package_cannot_take_a_built_in_name(install):
    install(EXAMPLE.replace('name = "claims"', 'name = "spf_bill"'))
    with pytest.raises(CurvehouseError, match=r"Claims cannot be used .*'spf_bill' is taken"):
        datasets.added()
