"""The publishers of other governments' curves. Each is asked only when a study on its market is to run."""

from collections.abc import Collection, Iterator
from datetime import date, timedelta

from curvehouse.sources import bundesbank, ecb
from curvehouse.sources.download.client import Client, DownloadError
from curvehouse.sources.download.holdings import Holdings
from curvehouse.sources.download.publisher import Link, Publisher
from curvehouse.sources.files import read_file
from curvehouse.sources.releases import Parameters, Quotes


class MarketPublisher(Publisher):
    """Its name is that of its curve. But for a daily download, its files are fetched whole, so that revisions show."""

    @property
    def curve(self) -> str:
        return self.name

    def accept(self, name: str, data: bytes, holdings: Holdings) -> None:
        for release in read_file(name, data):
            if not isinstance(release, Quotes | Parameters) or release.source != self.name:
                raise DownloadError(f"The answer for {name} holds other data.")
            holdings.add(release)

    def loss(self, failed: Collection[str], holdings: Holdings) -> str | None:
        return f"The yields of {self.name} may not be up to date."


class BankOfEngland(MarketPublisher):
    name = "uk"
    title = "The Bank of England"
    default_url = "https://www.bankofengland.co.uk/-/media/boe/files/statistics/yield-curves/glcnominalmonthedata.zip"

    def links(self, url: str, client: Client, holdings: Holdings) -> Iterator[Link]:
        last_month_end = holdings.today.replace(day=1) - timedelta(days=1)
        if not holdings.is_daily or holdings.last_days.get(self.name, date.min) < last_month_end:
            yield Link("glcnominalmonthedata.zip", url)


class Bundesbank(MarketPublisher):
    name = "germany"
    title = "The Bundesbank"
    default_url = "https://api.statistiken.bundesbank.de/rest/download/BBSIS"

    def links(self, url: str, client: Client, holdings: Holdings) -> Iterator[Link]:
        for code, parameter in bundesbank.PARAMETERS.items():
            key, start = bundesbank.series_key(code), holdings.start("startPeriod", self.name, parameter)
            yield Link(f"BBSIS.{key}.csv", f"{url.rstrip('/')}/{key}?format=csv&lang=en{start}")


class Ecb(MarketPublisher):
    name = "euro_area"
    title = "The ECB"
    default_url = "https://data-api.ecb.europa.eu/service/data/YC"

    def links(self, url: str, client: Client, holdings: Holdings) -> Iterator[Link]:
        for months in (3, 6, 12, 24, 36, 60, 84, 120, 180, 240, 360):
            key = ecb.SPOT_KEY + (f"{months}M" if months < 12 else f"{months // 12}Y")
            start = holdings.start("startPeriod", self.name, months)
            yield Link(f"YC.{key}.csv", f"{url.rstrip('/')}/{key}?format=csvdata&detail=dataonly{start}")


class JapanMof(MarketPublisher):
    name = "japan"
    title = "Japan's Ministry of Finance"
    default_url = "https://www.mof.go.jp/english/policy/jgbs/reference/interest_rate"

    def links(self, url: str, client: Client, holdings: Holdings) -> Iterator[Link]:
        """The history gains a month early in the next one."""
        is_current = holdings.last_days.get(self.name, date.min) >= holdings.today.replace(day=1)
        if not holdings.is_daily or not is_current or holdings.today.day <= 7:
            yield Link("jgbcme_all.csv", f"{url.rstrip('/')}/historical/jgbcme_all.csv")
        yield Link("jgbcme.csv", f"{url.rstrip('/')}/jgbcme.csv")

    def tables(self, name: str, data: bytes, holdings: Holdings) -> Iterator[tuple[str, bytes]]:
        """This month's file has no rows until its first close."""
        is_empty = data.startswith(b"Interest Rate (") and not any(line[:4].isdigit() for line in data.splitlines())
        if not is_empty:
            yield name, data
