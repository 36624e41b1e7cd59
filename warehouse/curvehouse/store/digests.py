"""Short digests of files, code and tables, by which a refresh tells what has changed."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from curvehouse.store.connections import Connection

_PACKAGES = ("curvehouse", "curvehouse_models", "curvehouse_flows")
_LIBRARIES = ("duckdb", "numba", "numpy", "pandas", "scipy", "statsmodels")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def files_digest(paths: Iterable[Path]) -> str:
    """Of the paths and contents of these files, without Python's caches."""
    files = sorted(path for path in paths if "__pycache__" not in path.parts and path.is_file())
    return digest([(path.parent.name, path.name, hashlib.sha256(path.read_bytes()).digest()) for path in files])


@cache
def code_digest() -> str:
    """Of this release's Python, and of the versions of the libraries that it computes with."""
    specs = filter(None, map(find_spec, _PACKAGES))
    folders = [Path(folder) for spec in specs for folder in spec.submodule_search_locations or ()]
    return digest(files_digest(path for folder in folders for path in folder.rglob("*")), *map(version, _LIBRARIES))


def table_digest(connection: Connection, table: str) -> str:
    """Of a table's rows, in any order. ``dbt_state`` is left out, since it is where digests are kept."""
    # The outer hash mixes the last column in, so that two rows cannot swap values unseen.
    row = "system.main.hash(system.main.hash(*columns(lambda name: name != 'dbt_state')))"
    return digest(connection.execute(f"select count(*), system.main.sum({row}) from {table}").fetchall())
