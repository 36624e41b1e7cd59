"""A dataset's downloads."""

from collections.abc import Iterator

from curvehouse.sources.dataset import Dataset
from curvehouse.sources.download.client import Client, DownloadError
from curvehouse.sources.download.holdings import Holdings
from curvehouse.sources.download.publisher import Link, Publisher
from curvehouse.sources.files import read_file
from curvehouse.sources.releases import Indicators, ReleaseDates


class DatasetPublisher(Publisher):
    """Its outage is only noted."""

    def __init__(self, dataset: Dataset, default_url: str) -> None:
        self._dataset, self.name, self.default_url = dataset, dataset.name, default_url
        self.title = f"The dataset {dataset.name}"

    @property
    def site(self) -> str:
        return self._dataset.site

    def links(self, url: str, client: Client, holdings: Holdings) -> Iterator[Link]:
        reaches = [day for (source, _), day in holdings.reaches.items() if source == self.name]
        if holdings.is_daily and reaches:
            files = self._dataset.recent_files(url, min(reaches), holdings.today)
        else:
            files = self._dataset.files(url)
        return (Link(name, address) for name, address in files.items())

    def accept(self, name: str, data: bytes, holdings: Holdings) -> None:
        releases = read_file(name, data)
        if not all(isinstance(found, Indicators | ReleaseDates) and found.source == self.name for found in releases):
            raise DownloadError(f"The answer for {name} holds other data.")
