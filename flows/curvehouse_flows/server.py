"""A Prefect server on loopback that lives exactly as long as the process that started it."""

import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import getproxies

import httpx

from curvehouse.errors import CurvehouseError
from curvehouse.sources.download.client import open_http

_STARTUP_SECONDS = 120


def configure_prefect() -> None:
    """Call before Prefect is imported. The first two settings stop it from reporting usage."""
    os.environ["DO_NOT_TRACK"] = "1"
    os.environ["PREFECT_SERVER_ANALYTICS_ENABLED"] = "false"
    os.environ.setdefault("PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY", "false")
    os.environ.setdefault("PREFECT_LOGGING_LEVEL", "CRITICAL")


def keep_loopback_off_proxies() -> None:
    """Prefect's calls follow the proxy variables, and no proxy can reach a server on this machine's loopback."""
    if not (proxies := getproxies()):
        return
    open_http().close()  # refuses, in one sentence, the settings that Prefect's client would crash on
    proxies["no"] = ",".join(filter(None, [proxies.get("no"), "127.0.0.1", "localhost", "::1"]))
    # All are written, because any one variable hides the proxies in the settings of macOS and Windows.
    os.environ.update({f"{scheme}_proxy": value for scheme, value in proxies.items()})


def _free_port(port: int) -> int:
    try:
        with socket.create_server(("127.0.0.1", port)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        raise CurvehouseError(
            f"Port {port} is taken. Choose another with --port, or set PREFECT_API_URL to use a running server."
        ) from error


@contextmanager
def local_server(home: Path, port: int | None = None) -> Iterator[str]:
    """Yield the API's address. Without a port the server is a bare one, with no scheduler or pages."""
    home.mkdir(parents=True, exist_ok=True)
    chosen = _free_port(port or 0)
    address = f"http://127.0.0.1:{chosen}"
    settings = {
        "PREFECT_HOME": str(home),
        "PREFECT_API_URL": f"{address}/api",
        "PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS": address,
        "PREFECT_SERVER_UI_STATIC_DIRECTORY": str(home / "ui"),
        "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
    }
    command = [sys.executable, "-m", __name__, str(chosen), "bare" if port is None else "full"]
    with (
        (home / "server.log").open("wb") as log,
        subprocess.Popen(
            command, env=os.environ | settings, stdin=subprocess.PIPE, stdout=log, stderr=log, start_new_session=True
        ) as server,
    ):
        deadline = time.monotonic() + _STARTUP_SECONDS
        while True:
            with suppress(httpx.HTTPError):
                httpx.get(f"{address}/api/health", trust_env=False).raise_for_status()
                break
            if server.poll() is not None or time.monotonic() > deadline:
                raise CurvehouseError(f"Prefect's server did not start: see {log.name}. --no-prefect runs without it.")
            time.sleep(0.2)
        yield f"{address}/api"


def _serve(port: int, is_bare: bool) -> None:
    def exit_with_parent() -> None:
        os.read(0, 1)  # returns when the parent closes the pipe or dies
        os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()
    configure_prefect()
    import uvicorn
    from prefect.server.api.server import create_app

    uvicorn.run(create_app(ephemeral=is_bare), host="127.0.0.1", port=port, log_level="warning")


if __name__ == "__main__":
    _serve(int(sys.argv[1]), sys.argv[2] == "bare")
