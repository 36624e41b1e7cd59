"""The warehouse's format version, and the steps from each older one to the next."""

import re
from pathlib import Path

import duckdb

from curvehouse.errors import CurvehouseError

_STORE = Path(__file__).parent


def _scripts(folder: Path) -> str:
    """A folder's SQL files, in the order of their names."""
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.sql")))


SCHEMA = _scripts(_STORE / "schema")
# Named here, and never looked up in the file, where a user may keep tables of the same shape.
OUTPUT_TABLES: list[str] = re.findall(r"create table results\.(\w+) \(\s*fingerprint ", SCHEMA)
# MIGRATIONS[n - 1] turns format n into format n + 1. Each comes from the folder named after the format that it makes.
MIGRATIONS = [_scripts(folder) for folder in sorted(_STORE.glob("migrations/*"), key=lambda folder: int(folder.name))]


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
        connection.execute(SCHEMA)
        connection.execute("insert into ops.warehouse values (?, ?, null)", [current_version(), is_simulated])


def relations_of(version: int) -> set[str]:
    """Our tables and views in an older format, as schema.name. Any other in such a file is a user's."""
    return set((_STORE / f"migrations/{version + 1}/relations_before.txt").read_text(encoding="utf-8").split())


def migrate(connection: duckdb.DuckDBPyConnection, path: Path) -> None:
    for version in range(check_format(connection, path), current_version()):
        connection.execute(MIGRATIONS[version - 1])
        connection.execute("update ops.warehouse set format_version = ?", [version + 1])
