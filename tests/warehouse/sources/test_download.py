import pytest

from curvehouse.sources.download import DownloadError, download_fred, download_fred_md
from curvehouse.sources.fred import SERIES
from publishers import ARCHIVE, Site, serving

TEN_YEAR = "/graph?id=DGS10"


@pytest.mark.parametrize("faults", [[], [503, 429], ["hang", "cut"]])
def test_passing_faults_are_retried(files, faults):
    site = Site(files)
    site.faults[TEN_YEAR] = list(faults)
    with serving(site) as publishers:
        found = dict(download_fred(publishers))
    assert found == {f"{name}.csv": (files / f"{name}.csv").read_bytes() for name in SERIES}
    assert site.requests[TEN_YEAR] == len(faults) + 1


@pytest.mark.parametrize(
    ("faults", "cause", "requests"), [([404], "HTTP 404", 1), ([500] * 9, "HTTP 500", 3), (["html"], "web page", 1)]
)
def test_lasting_faults_are_named(files, faults, cause, requests):
    site = Site(files)
    site.faults[TEN_YEAR] = faults
    with serving(site) as publishers, pytest.raises(DownloadError, match=f"DGS10.*{cause}.*--from"):
        list(download_fred(publishers))
    assert site.requests[TEN_YEAR] == requests


def test_only_missing_vintages_and_new_corrections_are_fetched(files):
    site = Site(files)
    site.files["/media/fred-md/monthly/2010-rev-08-md.csv"] = b"corrected"
    have = {path.stem for path in (files / "vintages").iterdir()}
    with serving(site) as publishers:

        def names(vintages, fetched):
            return [name for name, _ in download_fred_md(publishers, vintages, fetched)]

        assert names(have - {"2010-12"}, set()) == ["2010-rev-08-md.csv", "2010-12-md.csv"]
        assert names(have - {"2008-05"}, {"2010-rev-08-md.csv"}) == [ARCHIVE]
        assert names(have, {"2010-rev-08-md.csv"}) == []
