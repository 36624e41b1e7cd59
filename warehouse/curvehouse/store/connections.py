"""Connections to the published file and to the copy being built."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb

from curvehouse.errors import CurvehouseError
from curvehouse.store.format import check_format

if TYPE_CHECKING:
    import pandas as pd

Connection = duckdb.DuckDBPyConnection
_OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False}


def literal(text: object) -> str:
    """``text`` as a SQL string, for the statements that take no parameters."""
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _has_writer(path: Path) -> bool:
    """Ask for the lock that DuckDB takes, since it raises one type of error for a held file and a damaged one."""
    if sys.platform == "win32":  # where a writer keeps others from opening the file at all
        try:
            path.open("rb").close()
        except PermissionError:
            return True
        return False
    import fcntl

    with path.open("rb") as file:
        try:
            fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            return True
    return False


@contextmanager
def reading(path: Path) -> Iterator[Connection]:
    """Read the published warehouse. While this is open, no program can open it for writing."""
    if not path.is_file():
        raise CurvehouseError(f"There is no warehouse at {path}. Run `curvehouse refresh`, or pass --db.")
    # Attaching bypasses DuckDB's cache of open files, which would serve the file from before a swap.
    with duckdb.connect(config=_OFFLINE) as connection:
        try:
            connection.execute(f"attach {literal(path)} as warehouse (type duckdb, read_only); use warehouse")
        except duckdb.OutOfMemoryException:
            raise
        except duckdb.Error as error:
            if isinstance(error, duckdb.ResourceInUseException) or _has_writer(path):
                cause = "Another program has it open for writing. Close that program, or connect it read-only."
            else:
                cause = f"It is damaged, or is not a warehouse ({str(error).splitlines()[0]}). "
                cause += "Restore it from a backup, or choose another path with --db."
            raise CurvehouseError(f"Cannot open {path}. {cause}") from error
        check_format(connection, path)
        yield connection


def writing(path: Path) -> Connection:
    return duckdb.connect(path, config=_OFFLINE)


def scalar(connection: Connection, query: str, *parameters: object) -> Any:
    return connection.execute(query, list(parameters) or None).fetchall()[0][0]


@contextmanager
def registered(connection: Connection, name: str, frame: "pd.DataFrame") -> Iterator[None]:
    connection.register(name, frame)
    try:
        yield
    finally:
        connection.unregister(name)


def append(connection: Connection, table: str, frame: "pd.DataFrame") -> None:
    """Insert by column name. NaN becomes NULL."""
    with registered(connection, "appended", frame):
        connection.execute(f"insert into {table} by name select * from appended")
