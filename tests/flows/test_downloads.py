"""A refresh that downloads: what it asks for, and what each outage costs."""

import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import pandas as pd
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.sources.fred import PAR_TENORS, SERIES
from curvehouse.sources.simulated import write_economy
from publishers import ARCHIVE, MEDIA, Site, environment, serving, zipped
from support import FORECASTS, ISSUED, assert_same, cli, query, refresh, sha, value

pytestmark = pytest.mark.slow

NO_MODELS = ["build_features", "fit", "build_marts"]
TODAY = date(1992, 1, 11)
"""The day after the short economy ends."""
QUOTES = """select distinct maturity_months, quote_date, yield_pct from raw.curve_quotes order by all"""
VINTAGES = """select distinct strftime(vintage_month, '%Y-%m') as month from raw.macro_editions
    join ops.files using (file_id) where withdrawn_run_id is null order by 1"""


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    """Yields from 1990, when the Treasury's begin, and the vintages 1991-09 to 1991-12."""
    folder = tmp_path_factory.mktemp("short")
    write_economy(folder, first="1990-01", first_vintage="1991-09", last="1991-12", seed=2)
    shutil.unpack_archive(folder / "simulated_fred-md.zip", folder / "single")
    return folder


def single(month):
    return f"{MEDIA}/monthly/{month}-md.csv"


@pytest.fixture
def site(short):
    site = Site(short)
    del site.files[f"{MEDIA}/{ARCHIVE}"]
    site.files |= {single(path.stem): path.read_bytes() for path in (short / "single").iterdir()}
    return site


@pytest.fixture
def path(tmp_path):
    return tmp_path / "w.duckdb"


def download(path, site, today=TODAY, **options):
    """The warnings of a refresh that fits nothing."""
    site.requests.clear()
    with serving(site, today=today, **options) as publishers:
        return " ".join(refresh(path, publishers=publishers, skip=NO_MODELS).warnings)


def withdraw(path, name):
    refresh(path, command="withdraw", withdraw=name, skip=NO_MODELS)


def vintages(path):
    return query(path, VINTAGES)["month"].tolist()


def published_quotes(folder):
    wide = pd.concat(
        {months: pd.read_csv(folder / f"{id_}.csv", index_col=0)[id_] for id_, months in PAR_TENORS.items()}
    )
    return wide.dropna().tolist()


def test_nothing_is_asked_for_that_cannot_add_something(path, site):
    assert download(path, site) == ""
    assert (site.asked("/treasury/"), len(site.asked(MEDIA))) == ({}, 4)
    assert download(path, site, today=date(1993, 1, 1)) == ""  # the new year has no rows yet
    assert (site.asked("/treasury/"), site.asked(MEDIA)) == ({"1992": 1, "1993": 1}, {})


@pytest.mark.parametrize(
    ("fault", "cause", "requests"),
    [
        (403, "HTTP 403", 4),
        ("hang", "no answer in time", 4),
        ("html", "web page", len([*SERIES, "DFF"])),
        (b"Service unavailable", "does not hold that series", len([*SERIES, "DFF"])),
    ],
)
def test_the_treasury_alone_gives_the_same_yields(path, site, short, fault, cause, requests):
    site.outages["fred"] = fault
    warning = download(path, site, timeout_seconds=1)
    assert warning.startswith("The recession probability")
    assert cause in warning
    assert sum(site.asked("/fred?").values()) == requests
    assert query(path, QUOTES)["yield_pct"].tolist() == published_quotes(short)
    assert len(vintages(path)) == 4


@pytest.mark.parametrize(
    "fault", [404, 500, b"observation_date,DGS10\n1990-01-02,four\n", b"DATE,DGS2\n1990-01-02,4\n"]
)
def test_a_bad_yield_file_that_the_treasury_makes_up_for_is_no_warning(path, site, short, fault, capsys):
    site.faults["/fred?id=DGS10"] = [fault] * 3
    assert download(path, site) == ""
    assert "Going on without some files. FRED: " in capsys.readouterr().err
    assert query(path, QUOTES)["yield_pct"].tolist() == published_quotes(short)


def test_an_outage_warns_only_if_the_forecast_lacks_something(path, site):
    later = date(1992, 1, 15)
    site.outages["treasury"] = 503
    site.faults["/fred?id=UMCSENT"] = [404]
    assert download(path, site, later) == ""
    site.outages["fred_md"] = 503  # the vintage that the newest origin reads is loaded
    assert download(path, site, later) == ""
    site.faults["/fred?id=DGS2"] = [404]
    assert download(path, site, later).startswith("Yields are missing in 1992, and the newest is of 1992-01-10.")
    withdraw(path, "1991-11-md.csv")
    assert download(path, site, later).startswith("FRED-MD is not up to date")


def test_with_no_yields_or_no_network_nothing_is_published(path, site):
    site.outages = {"fred": 403, "treasury": 403}
    with pytest.raises(CurvehouseError, match=r"No yields.*FRED: .*403.*The Treasury: .*403.*--from"):
        download(path, site)
    assert not path.exists()
    site.outages = {}
    download(path, site)
    assert site.asked(MEDIA) == {}  # the vintages were kept from the attempt that failed
    before = sha(path)
    site.outages = {"fred": 403, "treasury": 403, "fred_md": 403}
    with pytest.raises(CurvehouseError, match=r"Nothing could be downloaded.*--offline"):
        download(path, site, date(1992, 2, 5))
    assert sha(path) == before


def test_a_publisher_without_an_address_is_not_asked(path, site):
    with serving(site, today=TODAY) as publishers:
        only = replace(publishers, urls={"treasury": publishers.urls["treasury"]})
        assert not refresh(path, publishers=only, skip=NO_MODELS).warnings
    assert set(site.requests) == {"/treasury/1990", "/treasury/1991", "/treasury/1992"}


def test_zips_that_are_no_archive_cost_nothing(path, site):
    site.files[f"{MEDIA}/fred-md_notes.zip"] = zipped({"notes.pdf": "%PDF"})
    site.files[f"{MEDIA}/fred-md_series_list.zip"] = zipped({"list.csv": "id,name\n1,RPI\n"})
    members = {"old/1991-09.csv": site.files.pop(single("1991-09")), "old/changes.csv": "series,change\nRPI,none\n"}
    site.files[f"{MEDIA}/historical_fred-md.zip"] = zipped(members)
    assert download(path, site) == ""
    assert len(vintages(path)) == 4
    assert not [name for name in site.asked(MEDIA) if "appendix" in name or "code" in name]


def test_a_bad_archive_or_vintage_stops_no_other_and_is_asked_for_again(path, site):
    archive = f"{MEDIA}/historical-vintages-of-fred-md-1991-09-to-1991-09.zip"
    site.files[archive] = zipped({"1991-09.csv": site.files.pop(single("1991-09"))})
    site.faults = {archive: [site.files[archive][:200]], single("1991-10"): [b"sasdate,RPI\n"]}
    assert "arrived damaged" in download(path, site)
    assert vintages(path) == ["1991-11", "1991-12"]
    assert download(path, site) == ""
    assert len(vintages(path)) == 4


def test_a_correction_is_fetched_once_and_the_original_when_it_is_withdrawn(path, site):
    site.files[single("1991-rev-10")] = site.files[single("1991-10")] + b"\n"
    download(path, site)
    assert (site.requests[single("1991-rev-10")], site.requests[single("1991-10")]) == (1, 0)
    download(path, site)
    assert site.asked(MEDIA) == {}
    withdraw(path, "1991-rev-10-md.csv")
    assert download(path, site) == ""
    in_use = query(path, "select file_name from ops.files where withdrawn_run_id is null")["file_name"]
    assert [name for name in in_use if "-10-" in name] == ["1991-10-md.csv"]


@pytest.mark.parametrize("is_archived", [False, True])
def test_a_withdrawn_vintage_is_downloaded_again_and_loaded_once_it_differs(path, site, is_archived, capsys):
    archive, content = "historical-vintages-of-fred-md-1991-09-to-1991-09.zip", site.files.pop(single("1991-09"))

    def publish(content):
        if is_archived:
            site.files[f"{MEDIA}/{archive}"] = zipped({"1991-09-md.csv": content})
        else:
            site.files[single("1991-09")] = content

    publish(content)
    download(path, site)
    withdraw(path, f"{archive}/1991-09-md.csv" if is_archived else "1991-09-md.csv")
    assert download(path, site) == ""
    assert "1991-09-md.csv is unchanged since you withdrew it" in capsys.readouterr().err
    assert "1991-09" not in vintages(path)
    publish(content.replace(b"\n", b"\r\n"))
    assert download(path, site) == ""
    assert "1991-09" in vintages(path)


def test_the_publishers_vintage_replaces_a_withdrawn_copy_of_ones_own(path, site, short, tmp_path):
    (own := tmp_path / "1991-10.csv").write_bytes((short / "single/1991-10.csv").read_bytes() + b"\n")
    refresh(path, own, command="load", skip=NO_MODELS)
    withdraw(path, "1991-10.csv")
    assert download(path, site) == ""
    assert len(vintages(path)) == 4


def test_a_first_download_takes_the_archive_and_keeps_it_through_a_failed_attempt(path, files):
    site = Site(files)
    with serving(site) as publishers:
        with pytest.raises(CurvehouseError, match="no such"):
            refresh(path, publishers=publishers, withdraw="no such file")
        assert not refresh(path, publishers=publishers, skip=NO_MODELS).warnings
    media = site.asked(f"{MEDIA}/")
    assert (len(media), set(media.values()), ARCHIVE in media) == (13, {1}, True)
    assert len(vintages(path)) == 37


def test_a_refresh_survives_fred_md_being_down_and_catches_up(earlier, small, files, study, tmp_path):
    behind, site = Path(shutil.copy(earlier, tmp_path / "behind.duckdb")), Site(files)
    site.outages["fred_md"] = "html"
    with serving(site) as publishers:
        addresses = environment(publishers) | {"CURVEHOUSE_TREASURY_URL": "none:"}
        result = cli("refresh", "--db", behind, "--study", study, "--no-prefect", env=addresses)
        assert result.returncode == 3, result.stderr
        assert "WARNING: FRED-MD is not up to date" in result.stdout.split("Outlook from")[0]
        assert "FRED-MD is not up to date" in behind.with_suffix(".html").read_text().split("<h1>")[0]
        assert value(behind, "select max(macro_vintage_month) from marts.outlook") == pd.Timestamp("2010-10")
        issued = query(behind, ISSUED)

        site.outages.clear()
        assert not refresh(behind, publishers=publishers, study=study, skip=["build_marts"]).warnings
    assert_same(query(behind, FORECASTS), query(small, FORECASTS))
    assert_same(query(behind, ISSUED), issued)
    assert site.asked(f"{MEDIA}/") == {"monthly/2010-11-md.csv": 1, "monthly/2010-12-md.csv": 1}


def test_the_treasury_alone_yields_a_forecast(path, files, study):
    site = Site(files)
    site.outages = {"fred": 403, "fred_md": 403}
    with serving(site) as publishers:
        refresh(path, publishers=publishers, study=study, horizons=(1,))
    assert value(path, "select count(*) from raw.series") == 0
    outlook = query(path, "select origin_month, forecast_pct from marts.outlook where model = 'combined'")
    assert set(outlook["origin_month"]) == {pd.Timestamp("2010-12")}
    assert outlook["forecast_pct"].notna().all()
