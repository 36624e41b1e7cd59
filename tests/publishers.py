"""A loopback server that behaves as the publishers are reported to.

As a script it serves a folder until stopped, and prints the environment variables that point a refresh at it:

    python tests/publishers.py FOLDER [--port N] [--fault fred=403] [--fault treasury=hang]

FOLDER holds the publishers' own files in fred/, treasury/ and fred_md/, or a simulated economy. Those three
may lie in published/. The survey's files are served from surveys/, DFF.csv from policy_rate/, and other
markets from markets/uk, germany, euro_area and japan.
"""

import argparse
import io
import re
import threading
import zipfile
from collections import Counter
from contextlib import contextmanager, suppress
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pandas as pd

from curvehouse.sources.download import Publishers, all_publishers
from curvehouse.sources.download.client import Pace
from curvehouse.sources.fred import PAR_TENORS

MEDIA = "/fred_md/media/fred-md"
ARCHIVE = "historical-vintages-of-fred-md-2007-12-to-2009-12.zip"
HTML = b"<!DOCTYPE html><title>Not found</title>"
_YEAR = re.compile(r"/treasury/(\d{4})/all\?type=daily_treasury_yield_curve&field_tdr_date_value=\1&page&_format=csv")


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _treasury_years(folder):
    """FRED's yields in the Treasury's layout: newest first, no holidays, and no 30-year yield during its gap."""
    columns = {}
    for series, months in PAR_TENORS.items():
        label = f"{months} Mo" if months < 12 else f"{months // 12} Yr"
        columns[label] = pd.read_csv(folder / f"{series}.csv", index_col=0, parse_dates=True)[series]
    yields = pd.DataFrame(columns).dropna(how="all")
    yields.loc["2002-02-19":"2006-02-08", "30 Yr"] = None
    for year, rows in yields[::-1].groupby(lambda day: day.year):
        quoted = rows.dropna(axis=1, how="all")
        yield year, quoted.to_csv(index_label="Date", date_format="%m/%d/%Y", float_format="%.2f").encode()


class Site:
    def __init__(self, folder):
        self.files = {
            f"{MEDIA}/fred-md_appendix0324.zip": zipped({"FRED-MD_updated_appendix.csv": "id,tcode,fred\n1,5,RPI\n"}),
            f"{MEDIA}/fred-md_code.zip": zipped({"fredfactors.m": "clear"}),
            f"{MEDIA}/quarterly/2010-12-qd.csv": b"sasdate,GDPC1\nfactors,1\n",
        }
        if (folder / "published").is_dir():
            self._add_published(folder / "published")
        elif (folder / "fred_md").is_dir():
            self._add_published(folder)
        else:
            self._add_simulated(folder)
        self._add_datasets(folder)
        self._add_markets(folder / "markets")
        if singles := sorted(path for path in self.files if "/monthly/" in path):
            self.files[f"{MEDIA}/monthly/current.csv"] = self.files[singles[0]]  # months stale
        self.requests = Counter()
        self.faults = {}
        """By path, what the next requests meet: a status, bytes to send instead, "hang", "trickle", "cut" or "html"."""
        self.outages = {}
        """By publisher's name, what every request meets."""

    def _add_published(self, folder):
        for path in (folder / "fred").glob("*.csv"):
            self.files[f"/fred?id={path.stem}"] = path.read_bytes()
        for path in (folder / "treasury").glob("*.csv"):
            self.files[f"/treasury/{path.stem[-4:]}"] = path.read_bytes()
        for path in (folder / "fred_md").iterdir():
            self.files[f"{MEDIA}/{'monthly/' if path.suffix == '.csv' else ''}{path.name}"] = path.read_bytes()

    def _add_datasets(self, folder):
        for path in folder.glob("policy_rate/*.csv"):
            self.files[f"/fred?id={path.stem}"] = path.read_bytes()
        for path in folder.glob("surveys/*"):
            self.files[f"/spf/{'' if path.suffix == '.txt' else 'historical-data/'}{path.name}"] = path.read_bytes()

    def _add_markets(self, folder):
        if workbooks := {path.name: path.read_bytes() for path in folder.glob("uk/*.xlsx")}:
            self.files["/uk"] = zipped(workbooks)
        for path in folder.glob("germany/BBSIS.*.csv"):
            self.files[f"/germany/{path.stem.removeprefix('BBSIS.')}?format=csv&lang=en"] = path.read_bytes()
        for path in folder.glob("euro_area/*.xlsx"):
            table = pd.read_excel(path, header=None, index_col=0, engine="calamine")
            for column, key in table.loc["SERIES KEY"].dropna().items():
                rows = "".join(f"{day},{key},{value}\n" for day, value in table.loc["DATE":, column][1:].items())
                address = f"/euro_area/{key.removeprefix('YC.')}?format=csvdata&detail=dataonly"
                self.files[address] = f"TIME_PERIOD,KEY,OBS_VALUE\n{rows}".encode()
        for path in folder.glob("japan/*.csv"):
            address = "historical/jgbcme_all.csv" if path.stem.endswith("all") else "jgbcme.csv"
            self.files[f"/japan/{address}"] = path.read_bytes()

    def _add_simulated(self, folder):
        for path in folder.glob("*.csv"):
            self.files[f"/fred?id={path.stem}"] = path.read_bytes()
        for year, content in _treasury_years(folder):
            self.files[f"/treasury/{year}"] = content
        members = {"vintages/changes.pdf": "%PDF"}
        for path in sorted(folder.glob("vintages/*")):
            if path.stem < "2010":
                members[f"vintages/{path.name}"] = path.read_bytes()
            else:
                self.files[f"{MEDIA}/monthly/{path.stem}-md.csv"] = path.read_bytes()
        self.files[f"{MEDIA}/{ARCHIVE}"] = zipped(members)

    def asked(self, prefix):
        """The number of requests for each path under ``prefix``, by the rest of the path."""
        return {path.removeprefix(prefix): count for path, count in self.requests.items() if path.startswith(prefix)}

    def answer(self, target, agent):
        """The body for a request, and its fault if it has one."""
        target, *since = re.split("&(?:cosd|startPeriod)=", target)
        year = _YEAR.fullmatch(target)
        path = f"/treasury/{year[1]}" if year else target.split("?sc_lang")[0]
        publisher = urlsplit(path).path.split("/")[1]
        self.requests[path] += 1
        fault = self.faults[path].pop(0) if self.faults.get(path) else self.outages.get(publisher)
        if publisher == "fred" and not agent.startswith(("python-httpx/", "python-requests/", "curl/")):
            return b"", "hang"
        if path == "/fred_md":
            links = (f'<a href="{file}?sc_lang=en&amp;hash=1">x</a>' for file in self.files if file.startswith(MEDIA))
            return f"<html>{''.join(links)}</html>".encode(), fault
        if path in self.files and since:
            lines = self.files[path].splitlines(keepends=True)
            return b"".join(line for line in lines if not line[:4].isdigit() or line >= since[0].encode()), fault
        if path in self.files:
            return self.files[path], fault
        if year:
            return b"", fault
        return HTML, fault or (None if publisher == "fred_md" else 404)


def environment(publishers):
    return {publisher.variable: publishers.urls[publisher.site] for publisher in all_publishers()}


@contextmanager
def running(server):
    with server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextmanager
def serving(site, *, today=date(2011, 1, 11), timeout_seconds=5, port=0, tls=None):
    """Yield settings that point every publisher here. ``today`` is the day after the simulated economy ends."""
    closed = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            # A request names the host too when this server is used as a proxy.
            target = re.sub(r"^http://[^/]+", "", self.path)
            body, fault = site.answer(target, self.headers.get("User-Agent", ""))
            if fault == "hang":
                closed.wait()
                return
            body = HTML if fault == "html" else fault if isinstance(fault, bytes) else body
            self.send_response(fault if isinstance(fault, int) else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            with suppress(ConnectionError):
                while fault == "trickle" and not closed.wait(0.01):
                    self.wfile.write(b" ")
                self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    if tls:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    with running(server) as port:
        address = f"{'https' if tls else 'http'}://127.0.0.1:{port}"
        urls = {publisher.site: f"{address}/{publisher.site}" for publisher in all_publishers()}
        try:
            yield Publishers(urls, Pace(timeout_seconds=timeout_seconds, pause_seconds=0), today)
        finally:
            closed.set()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--fault", action="append", default=[], metavar="PUBLISHER=STATUS|hang|cut|html")
    arguments = parser.parse_args()
    site = Site(arguments.folder)
    for name, fault in (text.split("=") for text in arguments.fault):
        site.outages[name] = int(fault) if fault.isdecimal() else fault
    with serving(site, port=arguments.port) as publishers, suppress(KeyboardInterrupt):
        print("\n".join(f"export {name}={url}" for name, url in environment(publishers).items()), flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    main()
