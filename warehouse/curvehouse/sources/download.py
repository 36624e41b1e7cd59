"""Download FRED series and the FRED-MD vintages that the warehouse lacks."""

import os
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import unescape
from urllib.parse import urljoin, urlsplit

import httpx
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from curvehouse.errors import CurvehouseError
from curvehouse.sources import fred
from curvehouse.sources.fred_md import named_vintage
from curvehouse.sources.sheet import MAX_FILE_BYTES


class DownloadError(CurvehouseError):
    """A publisher could not be reached, or sent something other than data."""


def _setting(name: str, default: str) -> Callable[[], str]:
    return lambda: os.environ.get(name) or default


@dataclass(frozen=True)
class Publishers:
    fred_url: str = field(
        default_factory=_setting("CURVEHOUSE_FRED_URL", "https://fred.stlouisfed.org/graph/fredgraph.csv")
    )
    fred_md_url: str = field(
        default_factory=_setting(
            "CURVEHOUSE_FRED_MD_URL", "https://www.stlouisfed.org/research/economists/mccracken/fred-databases"
        )
    )
    timeout_seconds: float = 30.0
    pause_seconds: float = 0.6  # FRED asks for fewer than two requests a second
    attempts: int = 3


def _is_passing(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code == 429 or error.response.is_server_error
    return isinstance(error, httpx.TransportError)


def _fetch(url: str, publishers: Publishers, *, is_page: bool = False) -> bytes:
    def attempt() -> bytes:
        time.sleep(publishers.pause_seconds)
        body = bytearray()
        # FRED stalls on user agents that look like a browser's.
        with httpx.stream(
            "GET", url, headers={"User-Agent": "curvehouse"}, timeout=publishers.timeout_seconds, follow_redirects=True
        ) as response:
            response.raise_for_status()
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MAX_FILE_BYTES:
                    raise DownloadError(f"{url} is larger than {MAX_FILE_BYTES // 10**6} MB.")
        return bytes(body)

    advice = "Try again later, or download it in a browser and pass it with --from."
    retrying = Retrying(
        retry=retry_if_exception(_is_passing),
        stop=stop_after_attempt(publishers.attempts),
        wait=wait_exponential(multiplier=3 * publishers.pause_seconds),
        reraise=True,
    )
    try:
        body = retrying(attempt)
    except httpx.HTTPError as error:
        cause = f"HTTP {error.response.status_code}" if isinstance(error, httpx.HTTPStatusError) else repr(error)
        raise DownloadError(f"Could not download {url} ({cause}). {advice}") from error
    if not is_page and body.lstrip().startswith(b"<"):
        raise DownloadError(f"{url} answered with a web page instead of data. {advice}")
    return body


def download_fred(publishers: Publishers) -> Iterator[tuple[str, bytes]]:
    """Every series, whole, so that revisions show."""
    for series in fred.SERIES:
        yield f"{series}.csv", _fetch(f"{publishers.fred_url}?id={series}", publishers)


def _months_between(first: str, last: str) -> set[str]:
    months = (f"{year}-{month:02}" for year in range(int(first[:4]), int(last[:4]) + 1) for month in range(1, 13))
    return {month for month in months if first <= month <= last}


def download_fred_md(publishers: Publishers, vintages: set[str], fetched: set[str]) -> Iterator[tuple[str, bytes]]:
    """The archives and single vintages on the publisher's page that add to ``vintages`` (YYYY-MM).

    ``fetched`` names the files loaded before. The caller adds to ``vintages`` as it loads. The page's
    current.csv is ignored: it has been months stale.
    """
    page = _fetch(publishers.fred_md_url, publishers, is_page=True).decode("utf-8", errors="replace")
    urls = (urljoin(publishers.fred_md_url, unescape(href)) for href in re.findall(r"href=[\"']([^\"']+)", page))
    paths = {url: urlsplit(url).path for url in urls}
    links = {path.rsplit("/", 1)[-1]: url for url, path in paths.items() if not re.search("qd|quarterly", path, re.I)}
    singles = {name: named for name in links if name.lower().endswith(".csv") and (named := named_vintage(name))}
    if not singles:
        raise DownloadError(f"{publishers.fred_md_url} lists no FRED-MD vintage. Pass the files with --from.")
    for name in sorted(name for name in links if re.search(r"fred.?md.*\.zip$", name, re.IGNORECASE)):
        # The archive without dates in its name holds the vintages that were rebuilt afterwards.
        span = re.findall(r"\d{4}-\d\d", name) or ["1999-08", "2014-12"]
        if name not in fetched and _months_between(span[0], span[-1]) - vintages:
            yield name, _fetch(links[name], publishers)
    for name, (month, is_correction) in sorted(singles.items(), key=lambda item: (item[1][0], not item[1][1])):
        if name not in fetched and (is_correction or month not in vintages):
            yield name, _fetch(links[name], publishers)
