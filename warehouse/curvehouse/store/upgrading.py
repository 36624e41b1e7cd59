"""Bring a copy of a warehouse from an older format to the current one."""

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from curvehouse.store import format as file_format
from curvehouse.store.connections import Connection, reading, writing
from curvehouse.store.dbt import Builder
from curvehouse.store.ownership import check_names_are_free, indexes_set_aside, model_relations, relations


def _created_tables(script: str) -> set[str]:
    return set(re.findall(r"create (?:or replace )?table (?:if not exists )?(\w+\.\w+)", script))


def migrate(copy: Path, original: Path) -> None:
    """Change the tables that Python writes, harming no object of the user's. dbt must then rebuild the rest."""
    with writing(copy) as connection:
        version = file_format.check_format(connection, original)
        if version == file_format.current_version():
            return
        ours_before = file_format.relations_of(version)
        tables = _created_tables(file_format.SCHEMA)
        needed = model_relations() | tables | _created_tables("\n".join(file_format.MIGRATIONS[version - 1 :]))
        check_names_are_free(connection, needed - ours_before)
        with indexes_set_aside(connection, tables):
            file_format.migrate(connection, original)
        # What dbt no longer builds would go stale without a word.
        for name, kind in relations(connection).items():
            if name in ours_before - needed and name.startswith(("staging.", "features.", "marts.")):
                connection.execute(f"drop {kind} {name}")


@contextmanager
def reading_upgraded(path: Path) -> Iterator[Connection]:
    """Read the warehouse in the current format. An older file is left as it is, and an upgraded copy is read."""
    with reading(path) as connection:
        version = file_format.check_format(connection, path)
        if version == file_format.current_version():
            yield connection
            return
    print(
        f"{path} has format {version}, so a temporary copy is being upgraded. "
        "`curvehouse upgrade` does this once for good.",
        file=sys.stderr,
    )
    with TemporaryDirectory(prefix="curvehouse-") as folder:
        copy = Path(folder, "draft.duckdb")
        shutil.copyfile(path, copy)
        if (log := Path(f"{path.resolve()}.wal")).exists():
            shutil.copyfile(log, f"{copy}.wal")
        migrate(copy, path)
        builder = Builder(copy, Path(folder, "dbt"))
        builder.build_features()
        builder.build_marts()
        with reading(copy) as connection:
            yield connection
