"""A Prefect server on loopback that lives exactly as long as the process that started it."""

import gc
import os
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from urllib.request import getproxies

from curvehouse.errors import CurvehouseError

_STARTUP_SECONDS = 120
# A refresh uses no blocks or automations, and a bare server's database is made whole rather than migrated.
_BARE_SETTINGS = {
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    "PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED": "false",
    "PREFECT_SERVER_DATABASE_MIGRATE_ON_START": "false",
}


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
    from curvehouse.sources.download.client import open_http  # which the server itself can start without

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


def _wait_for(server: subprocess.Popen[bytes], port: int, log: str) -> str:
    deadline = time.monotonic() + _STARTUP_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            socket.create_connection(("127.0.0.1", port), timeout=1).close()  # it listens once it is ready
            return f"http://127.0.0.1:{port}/api"
        time.sleep(0.05)
    raise CurvehouseError(f"Prefect's server did not start: see {log}. --no-prefect runs without it.")


@contextmanager
def _own_server(home: Path, port: int | None) -> Iterator[Callable[[], str]]:
    """Without a port the server is a bare one, with no scheduler or pages."""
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
    command = [sys.executable, "-m", __name__, str(chosen)]
    if port is None:
        database = home / f"prefect-{version('prefect')}.db"
        settings |= _BARE_SETTINGS | {"PREFECT_SERVER_DATABASE_CONNECTION_URL": f"sqlite+aiosqlite:///{database}"}
        command.append(str(database))
    with (
        (home / "server.log").open("wb") as log,
        subprocess.Popen(
            command, env=os.environ | settings, stdin=subprocess.PIPE, stdout=log, stderr=log, start_new_session=True
        ) as server,
    ):
        yield partial(_wait_for, server, chosen, log.name)


def _configured_server() -> str | None:
    from prefect import get_client
    from prefect.settings import get_current_settings

    if address := get_current_settings().api.url:
        with get_client(sync_client=True) as client:
            if error := client.api_healthcheck():
                raise CurvehouseError(
                    f"The Prefect server at {address} does not answer ({error}). Start it, or unset PREFECT_API_URL."
                )
    return address


@contextmanager
def starting_server(home: Path, port: int | None = None) -> Iterator[Callable[[], str]]:
    """Yield a function that waits for a server and returns its API's address: the user's if set, or else our own.

    Prefect's settings are slow to import, so a bare server starts before they are read, and stops if it is not needed.
    """
    configure_prefect()
    keep_loopback_off_proxies()
    if (port is not None or os.environ.get("PREFECT_API_URL")) and (address := _configured_server()):
        yield lambda: address
        return
    with ExitStack() as running:
        wait_for_ours = running.enter_context(_own_server(home, port))

        def wait() -> str:
            if configured := _configured_server():
                running.close()
            return configured or wait_for_ours()

        yield wait


def _create_database(path: Path) -> None:
    """Prefect would replay over a hundred migrations to reach these tables."""
    from prefect.server.database.orm_models import Base
    from sqlalchemy.dialects.sqlite import dialect
    from sqlalchemy.schema import CreateIndex, CreateTable

    tables = Base.metadata.tables.values()
    indexes = [CreateIndex(index, if_not_exists=True) for table in tables for index in table.indexes]
    definitions: list[CreateTable | CreateIndex] = [*map(CreateTable, tables), *indexes]
    statements = [str(sql.compile(dialect=dialect())) for sql in definitions]
    (unfinished := path.with_suffix(".unfinished")).unlink(missing_ok=True)
    with closing(sqlite3.connect(unfinished)) as connection:
        connection.executescript(";".join(["begin", *statements, "commit"]))
    unfinished.replace(path)


def _serve(port: int, bare_database: Path | None) -> None:
    def exit_with_parent() -> None:
        os.read(0, 1)  # returns when the parent closes the pipe or dies
        os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()
    configure_prefect()
    gc.disable()  # starting makes millions of objects, and next to no garbage
    import uvicorn
    from prefect.server.api.server import create_app

    if bare_database and not bare_database.exists():
        _create_database(bare_database)
    app = create_app(ephemeral=bare_database is not None)
    gc.freeze()
    gc.enable()
    uvicorn.run(app, host="127.0.0.1", port=port, log_level="warning")


if __name__ == "__main__":
    _serve(int(sys.argv[1]), Path(sys.argv[2]) if sys.argv[2:] else None)
