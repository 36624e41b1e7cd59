"""FRED-MD: the archives and single vintages that the publisher's page links to."""

import io
import re
import zipfile
from collections.abc import Collection, Iterator
from datetime import timedelta
from html import unescape
from urllib.parse import urljoin, urlsplit

import numpy as np

from curvehouse.sources.download.client import Client, DownloadError
from curvehouse.sources.download.holdings import Holdings
from curvehouse.sources.download.publisher import LISTING, Link, Publisher
from curvehouse.sources.files import unpack
from curvehouse.sources.fred_md import named_vintage

# The archive without dates in its name holds the vintages that were rebuilt afterwards.
_REBUILT_SPAN = ["1999-08", "2014-12"]
_OTHER_MATERIAL = re.compile("qd|quarterly|appendix|code", re.IGNORECASE)


def _listed(page_url: str, page: str) -> dict[str, str]:
    """The addresses of the page's monthly data files, by name."""
    hrefs = re.findall(r"""href=["']([^"'\[\]]+)""", page)
    urls = (urljoin(page_url, unescape(href)) for href in hrefs)
    paths = {url: urlsplit(url).path for url in urls}
    return {path.rsplit("/", 1)[-1]: url for url, path in paths.items() if not _OTHER_MATERIAL.search(path)}


def _months_in(archive: str) -> set[str]:
    span = re.findall(r"\d{4}-(?:0[1-9]|1[0-2])(?!\d)", archive) or _REBUILT_SPAN
    return set(map(str, np.arange(np.datetime64(span[0]), np.datetime64(span[-1]) + 1)))


def _is_new(name: str, holdings: Holdings) -> bool:
    if (named := named_vintage(name)) is None:
        return False
    month, is_correction = named
    return is_correction or month not in holdings.vintages


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _holds_needed_vintage(holdings: Holdings) -> bool:
    """The origin at the end of month M reads vintage M-1."""
    if (last_day := holdings.last_quote_day or max(holdings.last_days.values(), default=None)) is None:
        return False
    # A month's last close can fall as early as the 27th.
    open_month = np.datetime64(last_day + timedelta(days=4), "M")
    return str(open_month - 2) in holdings.vintages


class FredMd(Publisher):
    name = "fred_md"
    title = "FRED-MD"
    default_url = "https://www.stlouisfed.org/research/economists/mccracken/fred-databases"
    has_fixed_files = True

    def links(self, url: str, client: Client, holdings: Holdings) -> Iterator[Link]:
        """The page's current.csv is ignored: it has been months stale."""
        if holdings.is_daily and str(np.datetime64(holdings.today, "M") - 1) in holdings.vintages:
            return
        urls = _listed(url, client.page(url).decode("utf-8", errors="replace"))
        archives = [name for name in urls if re.search(r"fred.?md.*\.zip$", name, re.IGNORECASE)]
        singles = {name: named for name in urls if name.lower().endswith(".csv") and (named := named_vintage(name))}
        if not archives and not singles:
            raise DownloadError(f"{url} lists no FRED-MD vintage.")
        for name in sorted(archives, key=lambda name: ("historical" not in name.lower(), name)):
            lacking = _months_in(name) - holdings.vintages
            if name in holdings.file_names:
                lacking &= set() if holdings.is_daily else holdings.withdrawn_vintages
            if lacking:
                yield Link(name, urls[name])
        corrections_first = sorted(singles, key=lambda name: (singles[name][0], not singles[name][1]))
        for name in corrections_first:
            if name not in holdings.file_names and _is_new(name, holdings):
                yield Link(name, urls[name])

    def tables(self, name: str, data: bytes, holdings: Holdings) -> Iterator[tuple[str, bytes]]:
        """Only what is named as a vintage, so a zip of anything else gives nothing."""
        if _is_zip(name):
            try:
                members = zipfile.ZipFile(io.BytesIO(data)).namelist()
            except zipfile.BadZipFile as error:
                raise DownloadError(f"{name} arrived damaged ({error}).") from error
            if not any(member.lower().endswith(".csv") and _is_new(member, holdings) for member in members):
                return
        yield from ((table, content) for table, content in unpack(name, data) if _is_new(table, holdings))

    def accept(self, name: str, data: bytes, holdings: Holdings) -> None:
        """An archive's members are taken at their names' word until they are loaded: reading them all is slow."""
        is_member = "/" in name
        if is_member and (named := named_vintage(name)):
            holdings.vintages.add(named[0])
        else:
            super().accept(name, data, holdings)

    def loss(self, failed: Collection[str], holdings: Holdings) -> str | None:
        def is_missed(name: str) -> bool:
            if name == LISTING:
                return not _holds_needed_vintage(holdings)
            return bool(_months_in(name) - holdings.vintages) if _is_zip(name) else _is_new(name, holdings)

        if any(map(is_missed, failed)):
            return "FRED-MD is not up to date, so the macro models use the newest vintage loaded, or are left out."
        return None
