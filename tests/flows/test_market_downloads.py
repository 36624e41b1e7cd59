"""Which markets a refresh downloads, and what a daily one asks for."""

from datetime import date

import pytest

import markets
from curvehouse.errors import CurvehouseError
from curvehouse.sources.bundesbank import series_key
from curvehouse.sources.ecb import SPOT_KEY
from curvehouse.sources.own_curve import OwnCurve
from curvehouse.sources.simulated import write_economy
from curvehouse.store.connections import writing
from markets import SVENSSON, weekdays
from publishers import ARCHIVE, MEDIA, Site, serving
from support import query, refresh, value

pytestmark = pytest.mark.slow

TODAY = date(1992, 1, 11)
FOREIGN = ["uk", "germany", "euro_area", "japan"]
NO_MODELS = ["build_features", "fit", "settle", "build_marts"]
N_ROWS = """select count(*) from (select file_id from raw.curve_quotes union all select file_id from raw.series
    union all select file_id from raw.curve_parameters union all select file_id from raw.indicators)"""


@pytest.fixture(scope="module")
def economy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("economy")
    write_economy(folder, first="1990-01", first_vintage="1991-11", last="1991-12", seed=2)
    return folder


@pytest.fixture
def site(economy):
    site, days = Site(economy), weekdays("1991-01-02", "1992-01-10")
    site.files[f"{MEDIA}/fred-md-1991-11-to-1991-12.zip"] = (economy / "simulated_fred-md.zip").read_bytes()
    del site.files[f"{MEDIA}/{ARCHIVE}"]
    site.files["/fred?id=DFF"] = ("DATE,DFF\n" + "".join(f"{day},4.5\n" for day in days)).encode()
    site.files["/spf/historical-data/meanLevel.xlsx"] = b"YEAR,QUARTER,TBILL2\n1991,4,4.8512\n"
    site.files["/uk"] = markets.gilts(["1991-11-30", "1991-12-31"])
    site.files["/japan/historical/jgbcme_all.csv"] = markets.japan(days[:-8])
    site.files["/japan/jgbcme.csv"] = markets.japan(days[-8:], "Interest Rate (January 1992)")
    for code in SVENSSON:
        site.files[f"/germany/{series_key(code)}?format=csv&lang=en"] = markets.bundesbank(code, days)
    for tenor in ("3M", "6M", "1Y", "2Y", "3Y", "5Y", "7Y", "10Y", "15Y", "20Y", "30Y"):
        rows = "".join(f"{day},YC.{SPOT_KEY}{tenor},2.5\n" for day in days)
        address = f"/euro_area/{SPOT_KEY}{tenor}?format=csvdata&detail=dataonly"
        site.files[address] = f"TIME_PERIOD,KEY,OBS_VALUE\n{rows}".encode()
    return site


@pytest.fixture
def path(tmp_path):
    return tmp_path / "w.duckdb"


def download(path, site, today=TODAY, **options):
    site.requests.clear()
    with serving(site, today=today) as publishers:
        return " ".join(refresh(path, publishers=publishers, skip=NO_MODELS, **options).warnings)


def subscribe(path, sources):
    """As `--monthly` leaves it, without the fits."""
    with writing(path) as connection:
        for source in sources:
            connection.execute("delete from results.studies where source = ?", [source])
            connection.execute(
                "insert into results.studies values ('live', ?, 'curve', json_object('source', ?)::text, null, true)",
                [source, source],
            )


def asked(site):
    return {path.split("/")[1].split("?")[0] for path in site.requests}


def loaded(path):
    return set(query(path, "select source from ops.files")["source"])


@pytest.mark.parametrize("source", FOREIGN)
def test_a_market_is_downloaded_with_the_macro_data_and_no_other_curve(path, site, source):
    assert download(path, site, source=source) == ""
    assert loaded(path) == {source, "fred_md", "spf", "funds_rate"}
    assert asked(site).isdisjoint({"treasury", *FOREIGN} - {source})


def test_a_plain_refresh_keeps_monthly_markets_current_whoever_is_down(path, site):
    assert download(path, site) == ""
    assert asked(site).isdisjoint(FOREIGN)
    subscribe(path, ["uk", "germany", "japan"])
    site.outages = {"uk": 503, "fred": 403, "treasury": 403}
    site.files["/japan/jgbcme.csv"] = markets.japan([], "Interest Rate (January 1992)")
    warning = download(path, site)
    assert "The yields of uk may not be up to date. The Bank of England" in warning
    assert "japan" not in warning
    assert loaded(path) & set(FOREIGN) == {"germany", "japan"}


def test_a_market_with_no_yields_publishes_nothing(path, site):
    site.files["/uk"] = site.files["/fred?id=DGS10"]
    with pytest.raises(CurvehouseError, match=r"No yields arrived for uk.*holds other data"):
        download(path, site, source="uk")
    assert not path.exists()


def test_an_own_curve_named_like_a_market_is_not_downloaded(path, site, tmp_path):
    (mine := tmp_path / "mine.csv").write_text("date,2Y,10Y\n1991-12-31,4,5\n")
    refresh(path, mine, command="load", own=OwnCurve("uk", "zero", "percent"), skip=NO_MODELS)
    assert download(path, site, source="uk") == ""
    assert "uk" not in asked(site)


def test_a_daily_refresh_fetches_the_last_days_and_what_is_due(path, site):
    download(path, site, is_daily=True)  # with nothing held, it takes everything
    subscribe(path, FOREIGN)
    download(path, site, is_daily=True)
    whole = value(path, N_ROWS)
    site.files["/fred?id=DGS10"] += b"1992-01-13,7.77\n"
    assert download(path, site, date(1992, 1, 13), is_daily=True) == ""
    assert asked(site) == {"fred", "treasury", "germany", "euro_area", "japan"}
    assert set(site.asked("/fred?id=")).isdisjoint({"FEDFUNDS", "USREC", "UMCSENT"})
    assert list(site.asked("/japan/")) == ["jgbcme.csv"]
    assert 0 < value(path, N_ROWS) - whole < 0.04 * whole
    assert value(path, "select yield_pct from raw.curve_quotes where quote_date = '1992-01-13'") == 7.77

    download(path, site, date(1992, 2, 3), is_daily=True)
    assert asked(site) >= {"uk", "spf", "fred_md"}
    assert "FEDFUNDS" in site.asked("/fred?id=")
    assert site.asked(MEDIA) == {}
