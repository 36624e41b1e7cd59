"""A loopback server that behaves as FRED and the FRED-MD pages are reported to."""

import io
import threading
import time
import zipfile
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from curvehouse.sources.download import Publishers

ARCHIVE = "historical-vintages-of-fred-md-2007-12-to-2009-12.zip"


class Site:
    def __init__(self, files):
        self.files = {f"/graph?id={path.stem}": path.read_bytes() for path in files.glob("*.csv")}
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as members:
            members.writestr("vintages/changes.pdf", "%PDF")
            for path in sorted((files / "vintages").iterdir()):
                if path.stem < "2010":
                    members.write(path, f"vintages/{path.name}")
                else:
                    self.files[f"/media/fred-md/monthly/{path.stem}-md.csv"] = path.read_bytes()
        self.files[f"/media/fred-md/{ARCHIVE}"] = archive.getvalue()
        self.files["/media/fred-md/monthly/current.csv"] = (files / "vintages/2010-03.csv").read_bytes()
        self.files["/media/fred-md/quarterly/2010-12-qd.csv"] = b"sasdate,GDPC1\nfactors,1\n"
        self.requests = Counter()
        self.faults = {}
        """By path, what the next requests meet: a status, "hang", "cut" or "html"."""

    def page(self):
        links = (f'<a href="{path}?sc_lang=en&amp;hash=1">x</a>' for path in self.files if path.startswith("/media"))
        return f"<html>{''.join(links)}</html>".encode()


@contextmanager
def serving(site):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            path = self.path.split("?sc_lang")[0]
            site.requests[path] += 1
            fault = site.faults[path].pop(0) if site.faults.get(path) else None
            if fault == "hang" or "Mozilla" in self.headers["User-Agent"]:
                time.sleep(3)
                return
            body = site.page() if path == "/databases" else site.files.get(path)
            body = b"<!DOCTYPE html><title>Not found</title>" if body is None or fault == "html" else body
            self.send_response(fault if isinstance(fault, int) else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        try:
            yield Publishers(f"{address}/graph", f"{address}/databases", timeout_seconds=2, pause_seconds=0)
        finally:
            server.shutdown()
