"""The marts as Parquet or CSV files, in a folder that is swapped in whole."""

import shutil
import tempfile
from pathlib import Path
from typing import Literal

from curvehouse.errors import CurvehouseError
from curvehouse.report.query import FORMULA_PATTERN
from curvehouse.store.connections import Connection, literal, scalar

_MANIFEST = "curvehouse_export.txt"
_NEWEST_VINTAGE = "select max(vintage_month) from staging.stg_vintages"


def _check_replaceable(folder: Path) -> None:
    manifest = folder / _MANIFEST
    ours = {_MANIFEST, *manifest.read_text(encoding="utf-8").splitlines()} if manifest.is_file() else set()
    if folder.is_file() or (folder.is_dir() and {path.name for path in folder.iterdir()} - ours):
        raise CurvehouseError(f"{folder} holds files that an export did not write. Choose a new or empty folder.")


def _select(connection: Connection, mart: str, style: str, all_vintages: bool) -> str:
    columns = []
    for name, kind, *_ in connection.sql(f"describe {mart}").fetchall():
        column = '"' + name.replace('"', '""') + '"'
        is_guarded = style == "csv" and kind == "VARCHAR"
        columns.append(rf"regexp_replace({column}, '{FORMULA_PATTERN}', '''\0') as {column}" if is_guarded else column)
    query = f"select {', '.join(columns)} from {mart}"
    if mart == 'marts."macro"' and not all_vintages and (newest := scalar(connection, _NEWEST_VINTAGE)):
        query += f" where vintage_month = {literal(newest)}"
    return query


def export(connection: Connection, folder: Path, style: Literal["parquet", "csv"], *, all_vintages: bool) -> int:
    """Returns the number of marts written."""
    folder = folder.expanduser().resolve()
    _check_replaceable(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    marts = connection.sql(
        """select table_name from information_schema.tables where table_schema = 'marts'
        and regexp_full_match(table_name, '[a-z0-9_]+') and "TABLE_COMMENT" is not null order by 1"""
    ).fetchall()
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        for (mart,) in marts:
            query = _select(connection, f'marts."{mart}"', style, all_vintages)
            connection.execute(f"copy ({query}) to {literal(new / f'{mart}.{style}')} (format {style})")
        (new / _MANIFEST).write_text("".join(f"{mart}.{style}\n" for (mart,) in marts), encoding="utf-8")
        if folder.exists():
            shutil.copymode(folder, new)
            folder.rename(old)
        try:
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)
    return len(marts)
