"""The HTTP client, and what each publisher is asked for."""

import select
import socket
import socketserver
import ssl
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from ipaddress import ip_address

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from curvehouse.errors import CurvehouseError
from curvehouse.sources.download import PUBLISHERS, Publishers
from curvehouse.sources.download.client import Client, DownloadError, Pace, open_http
from curvehouse.sources.download.holdings import Holdings
from curvehouse.sources.download.treasury import lacking_years
from curvehouse.sources.files import find_files, read_file
from publishers import Site, running, serving

TEN_YEAR = "/fred?id=DGS10"
SOCKS_GREETING = b"\x05\x00"
QUICK = Pace(timeout_seconds=1, file_seconds=1, pause_seconds=0)


@pytest.fixture
def site(files):
    return Site(files)


def ten_year(publishers):
    with open_http() as http:
        return Client(http, QUICK).file(f"{publishers.urls['fred']}?id=DGS10")


def test_no_test_is_given_a_real_address():
    assert Publishers().urls == {publisher.site: "none:" for publisher in PUBLISHERS}


@pytest.mark.parametrize("agent", ["curvehouse", "curvehouse/1.0 python-httpx/0.28", "Mozilla/5.0"])
def test_the_stand_in_stalls_on_the_agents_that_fred_does(site, agent):
    with serving(site) as publishers, pytest.raises(httpx.ReadTimeout):
        httpx.get(f"{publishers.urls['fred']}?id=DGS10", headers={"User-Agent": agent}, timeout=0.3)


@pytest.mark.parametrize("faults", [[], [503, 429], ["hang", "cut"], ["trickle"]])
def test_passing_faults_are_retried(site, files, faults):
    site.faults[TEN_YEAR] = list(faults)
    with serving(site) as publishers:
        assert ten_year(publishers) == (files / "DGS10.csv").read_bytes()
    assert site.requests[TEN_YEAR] == len(faults) + 1


@pytest.mark.parametrize(
    ("fault", "cause", "requests"),
    [(404, "HTTP 404", 1), (403, "HTTP 403", 1), (500, "HTTP 500", 3), ("html", "web page", 1)],
)
def test_lasting_faults_are_named(site, fault, cause, requests):
    site.outages["fred"] = fault
    with serving(site) as publishers, pytest.raises(DownloadError, match=f"DGS10.*{cause}"):
        ten_year(publishers)
    assert site.requests[TEN_YEAR] == requests


def test_an_http_proxy_is_used(site, files, monkeypatch):
    proxy = Site(files)
    with serving(site) as publishers, serving(proxy) as through:
        monkeypatch.setenv("http_proxy", through.urls["fred"].removesuffix("/fred"))
        assert ten_year(publishers) == site.files[TEN_YEAR]
    assert (proxy.requests[TEN_YEAR], site.requests[TEN_YEAR]) == (1, 0)


@contextmanager
def socks_proxy(greeting=SOCKS_GREETING):
    """SOCKS5 to loopback only. Yields its address, and the ports that it was asked for."""
    ports = []

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            near = self.request
            near.recv(64)
            near.sendall(greeting)
            if greeting != SOCKS_GREETING:
                return
            ports.append(int.from_bytes(near.recv(64)[-2:]))
            with socket.create_connection(("127.0.0.1", ports[-1])) as far:
                near.sendall(b"\x05\x00\x00\x01" + bytes(6))
                while True:
                    sender = select.select([near, far], [], [])[0][0]
                    if not (data := sender.recv(65536)):
                        return
                    (far if sender is near else near).sendall(data)

    with running(socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler)) as port:
        yield f"socks5://127.0.0.1:{port}", ports


def test_a_socks_proxy_is_used(site, monkeypatch):
    with serving(site) as publishers, socks_proxy() as (address, ports):
        monkeypatch.setenv("all_proxy", address)
        assert ten_year(publishers) == site.files[TEN_YEAR]
    assert ports == [httpx.URL(publishers.urls["fred"]).port]


def test_a_proxy_that_does_not_speak_socks_is_named(site, monkeypatch):
    with serving(site) as publishers, socks_proxy(b"HTTP/1.1 400 Bad Request\r\n\r\n") as (address, _):
        monkeypatch.setenv("all_proxy", address)
        with pytest.raises(DownloadError, match="the proxy failed"):
            ten_year(publishers)


@pytest.mark.parametrize("address", ["socks4://me:secret@127.0.0.1:1", "socks://127.0.0.1:1", "http://127.0.0.1:port"])
def test_an_unusable_proxy_gets_one_message(monkeypatch, address):
    monkeypatch.setenv("all_proxy", address)
    with pytest.raises(CurvehouseError, match="socks5://") as refusal:
        open_http()
    assert "secret" not in str(refusal.value)


def self_signed(path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "stand-in")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    return path


def test_a_certificate_is_refused_until_the_system_trusts_it(site, tmp_path, monkeypatch):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate := self_signed(tmp_path / "stand_in.pem"))
    with serving(site, tls=tls) as publishers:
        with pytest.raises(DownloadError, match="certificate verify failed"):
            ten_year(publishers)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))  # where OpenSSL looks for the system's
        assert ten_year(publishers) == site.files[TEN_YEAR]


def test_the_real_files_leave_only_their_missing_years_to_the_treasury(real_data):
    def holding(folder):
        holdings = Holdings(date(2026, 12, 31))
        for name, data in find_files([real_data / "published" / folder]):
            for release in read_file(name, data):
                holdings.add(release)
        return holdings

    fred = holding("fred")
    assert lacking_years(fred, date(2026, 6, 24)) == []
    assert lacking_years(fred, date(2026, 6, 25)) == [2026]
    fred.quote_days[120].remove(date(2021, 12, 31))
    fred.quote_days[24] -= {date(2008, 10, day) for day in range(6, 11)}
    assert lacking_years(fred, date(2026, 6, 24)) == [2008, 2021]
    assert lacking_years(holding("treasury"), date(2026, 4, 21)) == list(range(1990, 2016))
