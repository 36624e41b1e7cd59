"""The publishers of other governments' curves. Each is asked only when a study on its market is to run."""

from collections.abc import Collection, Iterator

from curvehouse.sources import bundesbank, ecb
from curvehouse.sources.download.client import Client, DownloadError
from curvehouse.sources.download.holdings import Holdings
from curvehouse.sources.download.publisher import Link, Publisher
from curvehouse.sources.files import read_file
from curvehouse.sources.releases import Parameters, Quotes


class MarketPublisher(Publisher):
    """Its name is that of its curve. Its files are fetched whole, so that revisions show."""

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
        yield Link("glcnominalmonthedata.zip", url)


class Bundesbank(MarketPublisher):
    name = "germany"
    title = "The Bundesbank"
    default_url = "https://api.statistiken.bundesbank.de/rest/download/BBSIS"

    def links(self, url: str, client: Client, holdings: Holdings) -> Iterator[Link]:
        for key in map(bundesbank.series_key, bundesbank.PARAMETERS):
            yield Link(f"BBSIS.{key}.csv", f"{url.rstrip('/')}/{key}?format=csv&lang=en")


class Ecb(MarketPublisher):
    name = "euro_area"
    title = "The ECB"
    default_url = "https://data-api.ecb.europa.eu/service/data/YC"

    def links(self, url: str, client: Client, holdings: Holdings) -> Iterator[Link]:
        for tenor in ("3M", "6M", "1Y", "2Y", "3Y", "5Y", "7Y", "10Y", "15Y", "20Y", "30Y"):
            key = f"{ecb.SPOT_KEY}{tenor}"
            yield Link(f"YC.{key}.csv", f"{url.rstrip('/')}/{key}?format=csvdata&detail=dataonly")


class JapanMof(MarketPublisher):
    name = "japan"
    title = "Japan's Ministry of Finance"
    default_url = "https://www.mof.go.jp/english/policy/jgbs/reference/interest_rate"

    def links(self, url: str, client: Client, holdings: Holdings) -> Iterator[Link]:
        yield Link("jgbcme_all.csv", f"{url.rstrip('/')}/historical/jgbcme_all.csv")
        yield Link("jgbcme.csv", f"{url.rstrip('/')}/jgbcme.csv")

    def tables(self, name: str, data: bytes, holdings: Holdings) -> Iterator[tuple[str, bytes]]:
        """This month's file has no rows until its first close."""
        is_empty = data.startswith(b"Interest Rate (") and not any(line[:4].isdigit() for line in data.splitlines())
        if not is_empty:
            yield name, data
