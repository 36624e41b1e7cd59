"""The warehouse's format version, and the steps from each older one to the next."""

from importlib.resources import files
from pathlib import Path

import duckdb

from curvehouse.errors import CurvehouseError

# MIGRATIONS[n - 1] is the SQL that turns format n into format n + 1.
MIGRATIONS: list[str] = []


def current_version() -> int:
    return len(MIGRATIONS) + 1


def check_format(connection: duckdb.DuckDBPyConnection, path: Path) -> int:
    """The file's format version. Files from a later release, or from another program, are refused."""
    try:
        [(version,)] = connection.execute("select format_version from ops.warehouse").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException, ValueError) as error:
        raise CurvehouseError(f"{path} is not a curvehouse warehouse. Choose another path with --db.") from error
    if version > current_version():
        raise CurvehouseError(
            f"{path} has format {version}, and this release reads up to {current_version()}. Upgrade curvehouse."
        )
    return int(version)


def create(path: Path, *, is_simulated: bool) -> None:
    # This storage version opens in DuckDB 1.1 and later, which BI tools still ship.
    with duckdb.connect(path, config={"storage_compatibility_version": "v1.0.0"}) as connection:
        connection.execute(files(__package__).joinpath("schema.sql").read_text(encoding="utf-8"))
        connection.execute("insert into ops.warehouse values (?, ?, null)", [current_version(), is_simulated])


def migrate(connection: duckdb.DuckDBPyConnection, path: Path) -> None:
    for version in range(check_format(connection, path), current_version()):
        connection.execute(MIGRATIONS[version - 1])
        connection.execute("update ops.warehouse set format_version = ?", [version + 1])
