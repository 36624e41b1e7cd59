"""Download into the work folder, and load files into the draft. One publisher's failure stops no other."""

import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from curvehouse.errors import CurvehouseError
from curvehouse.markets import US_CURVE
from curvehouse.sources.download import Publishers, all_publishers
from curvehouse.sources.download.client import Client, DownloadError, open_http
from curvehouse.sources.download.dataset import DatasetPublisher
from curvehouse.sources.download.holdings import Holdings
from curvehouse.sources.download.publisher import LISTING, Publisher
from curvehouse.sources.files import find_files
from curvehouse.store.connections import Connection
from curvehouse.store.holdings import read_holdings
from curvehouse.store.loading import Loader
from curvehouse.store.markets import own_sources
from curvehouse.store.workspace import Workspace
from curvehouse.wording import counted
from curvehouse_flows.reading_ahead import reading_ahead
from curvehouse_flows.request import Request

_ADVICE = "Try again later, or save the files in a browser and pass them with --from."


def _note(text: str) -> None:
    print(f"  {text}", file=sys.stderr)


@dataclass
class _Delivery:
    """One publisher's files in the work folder, and why others are not there."""

    publisher: Publisher
    folder: Path
    holdings: Holdings
    failures: dict[str, CurvehouseError] = field(default_factory=dict)

    def _files(self) -> list[Path]:
        return sorted(self.folder.glob("*"))

    def _tables(self, name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
        for table, content in self.publisher.tables(name, data, self.holdings):
            if not self.holdings.is_withdrawn(content):
                yield table, content

    def _accept(self, name: str, data: bytes) -> bool:
        """Whether the file has anything to load."""
        is_useful = False
        for table, content in self.publisher.tables(name, data, self.holdings):
            if self.holdings.is_withdrawn(content):
                _note(f"{table} is unchanged since you withdrew it, and stays out. `curvehouse load` takes it back.")
            else:
                self.publisher.accept(table, content, self.holdings)
                is_useful = True
        self.holdings.file_names.add(name)
        return is_useful

    def _take_up_leftovers(self) -> None:
        if not self.publisher.has_fixed_files:
            shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True, exist_ok=True)
        for path in self._files():
            try:
                self._accept(path.name, path.read_bytes())
            except CurvehouseError:
                path.unlink()

    def download(self, url: str, client: Client) -> None:
        self._take_up_leftovers()
        try:
            for link in self.publisher.links(url, client, self.holdings):
                try:
                    data = client.file(link.url)
                    if self._accept(link.name, data):
                        partial = self.folder.with_name("partial")
                        partial.write_bytes(data)
                        partial.replace(self.folder / link.name)
                except CurvehouseError as error:
                    self.failures[link.name] = error
        except DownloadError as error:
            self.failures[LISTING] = error

    def load(self, loader: Loader, jobs: int | None) -> None:
        tables = (table for path in self._files() for table in self._tables(path.name, path.read_bytes()))
        with closing(reading_ahead(tables, loader, jobs)) as files:
            for table, content, reading in files:
                try:
                    loader.load(table, content, ahead=reading)
                except CurvehouseError as error:
                    self.failures[table] = error

    @property
    def is_empty(self) -> bool:
        return not self._files()

    @property
    def cause(self) -> str:
        first, *others = self.failures.values()
        more = f" {counted(len(others), 'more file')} failed too." if others else ""
        return f"{self.publisher.title}: {first}{more}"


def _warnings(deliveries: list[_Delivery], holdings: Holdings) -> list[str]:
    """A failure that costs the forecast nothing is only noted."""
    warnings = []
    for delivery in deliveries:
        if not delivery.failures:
            continue
        if loss := delivery.publisher.loss(delivery.failures, holdings):
            warnings.append(f"{loss} {delivery.cause}")
        else:
            _note(f"Going on without some files. {delivery.cause}")
    return [*warnings, _ADVICE] if warnings else []


def _curves_to_download(connection: Connection, sources: Sequence[str]) -> list[str]:
    """For each study's source, the published curve to fetch. One that has no publisher brings the US data along."""
    published = {publisher.curve for publisher in all_publishers()} - own_sources(connection)
    return [source if source in published else US_CURVE for source in sources]


def download(
    connection: Connection, workspace: Workspace, publishers: Publishers, sources: Sequence[str], *, is_daily: bool
) -> list[str]:
    """Fetch what the studies on ``sources`` need, and return warnings.

    Raises if the first study has no yields to forecast from, or if no publisher could be reached.
    """
    curves = _curves_to_download(connection, sources)
    holdings = replace(read_holdings(connection, publishers.today), is_daily=is_daily)
    deliveries = [
        _Delivery(publisher, workspace.downloads / publisher.name, holdings)
        for publisher in all_publishers()
        if publisher.site in publishers.urls and publisher.curve in (None, *curves)
    ]
    with open_http() as http:
        clients = {site: Client(http, publishers.pace) for site in publishers.urls}
        for delivery in deliveries:
            delivery.download(publishers.urls[delivery.publisher.site], clients[delivery.publisher.site])

    # A dataset is of no use without yields, so its arrival or failure decides nothing.
    needed = [delivery for delivery in deliveries if not isinstance(delivery.publisher, DatasetPublisher)]
    causes = " ".join(delivery.cause for delivery in needed if delivery.failures)
    if not {curves[0], sources[0]} & holdings.last_days.keys():
        raise DownloadError(f"No yields arrived for {curves[0]}. {causes} {_ADVICE}")
    if all(delivery.failures and delivery.is_empty for delivery in needed):
        raise DownloadError(f"Nothing could be downloaded. {causes} {_ADVICE} --offline uses what is loaded.")
    return _warnings(deliveries, holdings)


def load(connection: Connection, workspace: Workspace, request: Request, loader: Loader) -> list[str]:
    """Returns warnings. A bad file of the user's stops the run; a bad download does not."""
    if not request.downloads:
        jobs = 1 if request.own else request.jobs  # workers read files as the publishers'
        with closing(reading_ahead(find_files(request.paths), loader, jobs)) as files:
            for name, data, reading in files:
                loader.load(name, data, request.own, replace=request.replace, ahead=reading)
        loader.finish()
        return []
    holdings = read_holdings(connection, date.today())
    deliveries = [
        _Delivery(publisher, workspace.downloads / publisher.name, holdings) for publisher in all_publishers()
    ]
    for delivery in deliveries:
        delivery.load(loader, request.jobs)
    loader.finish()
    return _warnings(deliveries, read_holdings(connection, holdings.today))
