"""HTTP for one publisher: paced, retried, and given up on when the publisher is down."""

import ssl
import time
from dataclasses import dataclass

import httpx
import truststore
from socksio import SOCKSError
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from curvehouse.errors import CurvehouseError
from curvehouse.sources.sheet import MAX_FILE_BYTES


class DownloadError(CurvehouseError):
    """A publisher could not be reached, or sent something other than data."""


@dataclass(frozen=True)
class Pace:
    timeout_seconds: float = 30.0
    """The longest silence."""
    file_seconds: float = 1800.0
    """The longest that one file may take, however steadily it trickles in."""
    pause_seconds: float = 0.6  # FRED asks for fewer than two requests a second
    attempts: int = 3


def open_http() -> httpx.Client:
    """A client that follows the proxy variables and trusts the system's certificates."""
    try:
        http = httpx.Client(verify=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT), follow_redirects=True)
    except (ValueError, httpx.InvalidURL) as error:
        # The address is not repeated, since it may hold a password.
        raise CurvehouseError(
            "The proxy settings cannot be used. Give http_proxy, https_proxy and all_proxy an address that starts "
            "with http://, https://, socks5:// or socks5h://, and no_proxy a list of hosts, or unset them."
        ) from error
    # FRED never answers a browser's user agent or a bare project name. It does answer the HTTP library's own.
    http.headers["User-Agent"] += " curvehouse"
    return http


def _is_passing(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code == 429 or error.response.is_server_error
    return isinstance(error, httpx.TransportError) and not isinstance(error, httpx.UnsupportedProtocol)


def _cause(error: Exception) -> str:
    match error:
        case httpx.HTTPStatusError():
            return f"HTTP {error.response.status_code}"
        case httpx.TimeoutException():
            return "no answer in time"
        case httpx.ProxyError() | SOCKSError():
            return f"the proxy failed: {error}"
        case _:
            return str(error) or type(error).__name__


class Client:
    """Once a file has used up its attempts and the next request fails too, the rest fail without being asked for."""

    def __init__(self, http: httpx.Client, pace: Pace) -> None:
        self._http, self._pace = http, pace
        self._failures_in_a_row = 0
        self._next_request_at = 0.0

    @property
    def _is_down(self) -> bool:
        return self._failures_in_a_row > self._pace.attempts

    def _read(self, url: str) -> bytes:
        body, deadline = bytearray(), time.monotonic() + self._pace.file_seconds
        with self._http.stream("GET", url, timeout=self._pace.timeout_seconds) as response:
            if response.status_code == 404:  # says nothing about the other files
                self._failures_in_a_row = 0
            response.raise_for_status()
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MAX_FILE_BYTES:
                    raise DownloadError(f"{url} is larger than {MAX_FILE_BYTES // 10**6} MB.")
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("too slow")
        return bytes(body)

    def _attempt(self, url: str) -> bytes:
        time.sleep(max(self._next_request_at - time.monotonic(), 0))
        self._next_request_at = time.monotonic() + self._pace.pause_seconds
        self._failures_in_a_row += 1
        body = self._read(url)
        self._failures_in_a_row = 0
        return body

    def page(self, url: str) -> bytes:
        if self._is_down:
            raise DownloadError(f"{url} was not asked for, since the requests before it failed.")
        retrying = Retrying(
            retry=retry_if_exception(lambda error: _is_passing(error) and not self._is_down),
            stop=stop_after_attempt(self._pace.attempts),
            wait=wait_exponential(multiplier=3 * self._pace.pause_seconds),
            reraise=True,
        )
        try:
            return retrying(self._attempt, url)
        except (httpx.HTTPError, httpx.InvalidURL, SOCKSError) as error:
            raise DownloadError(f"Could not download {url} ({_cause(error)}).") from error

    def file(self, url: str) -> bytes:
        body = self.page(url)
        if body.lstrip().startswith(b"<"):
            raise DownloadError(f"{url} answered with a web page instead of data.")
        return body
