"""The marts as Parquet or CSV files, in a folder that is swapped in whole."""

import re
import shutil
import tempfile
from pathlib import Path
from typing import Literal

from curvehouse.errors import CurvehouseError
from curvehouse.report.query import FORMULA_PATTERN
from curvehouse.store.access import copy_access
from curvehouse.store.connections import Connection, identifier, literal, scalar
from curvehouse.store.ownership import built_marts

_MANIFEST = "curvehouse_export.txt"
# What file managers and office programs leave in a folder that someone has looked at.
_DESKTOP_FILES = re.compile(
    r"\.DS_Store|\._.*|\.localized|Icon\r|(eh)?thumbs\.db|desktop\.ini|\.directory|\.~lock\..*#|~\$.*", re.IGNORECASE
)
_NEWEST_VINTAGE = "select max(vintage_month) from staging.stg_vintages"


def _check_replaceable(folder: Path) -> list[Path]:
    """Refuse a folder that holds anything but an export and desktop files, and return those files."""
    if folder.is_file():
        raise CurvehouseError(f"{folder} is a file that an export did not write. Choose a new or empty folder.")
    manifest = folder / _MANIFEST
    ours = {_MANIFEST, *manifest.read_text(encoding="utf-8").splitlines()} if manifest.is_file() else set()
    others = [path for path in sorted(folder.glob("*")) if not (path.name in ours and path.is_file())]
    for path in others:
        if not (path.is_file() and _DESKTOP_FILES.fullmatch(path.name)):
            raise CurvehouseError(
                f"{folder} holds {path.name}, which an export did not write. Choose a new or empty folder."
            )
    return others


def _select(connection: Connection, mart: str, style: str, all_vintages: bool) -> str:
    columns = []
    for name, kind, *_ in connection.sql(f"describe {mart}").fetchall():
        column = identifier(name)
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
    marts = built_marts(connection)
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}.", dir=folder.parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        if folder.exists():
            copy_access(folder, new)
        for mart in marts:
            query = _select(connection, f'marts."{mart}"', style, all_vintages)
            connection.execute(f"copy ({query}) to {literal(new / f'{mart}.{style}')} (format {style})")
        (new / _MANIFEST).write_text("".join(f"{mart}.{style}\n" for mart in marts), encoding="utf-8")
        # Checked again, since an export can take minutes and a file may have been saved there meanwhile.
        for path in _check_replaceable(folder):
            shutil.copy2(path, new)
        if folder.exists():
            for path in new.iterdir():
                if (folder / path.name).exists():
                    copy_access(folder / path.name, path)
            folder.rename(old)
        try:
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)
    return len(marts)


def empty_marts_text(connection: Connection) -> str:
    """Which marts have no rows, and what fills them. A file from before the catalog cannot say."""
    if "catalog" not in built_marts(connection):
        return "`curvehouse upgrade` adds marts.catalog, which says what fills the empty ones."
    groups = connection.sql(
        """select filled_by, string_agg(mart, ', ' order by mart) from marts.catalog where n_rows = 0
        group by filled_by order by filled_by"""
    ).fetchall()
    return "\n".join(
        f"Empty: {marts}\n  {f'Filled by: {command}' if command else 'No such fault was found.'}"
        for command, marts in groups
    )
