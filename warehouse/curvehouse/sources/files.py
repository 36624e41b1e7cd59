"""Find the data files in paths, folders and zips, and hand each to the reader that recognises it."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePath

from curvehouse.errors import CurvehouseError
from curvehouse.sources import (
    bank_of_england,
    bundesbank,
    datasets,
    ecb,
    fred,
    fred_md,
    gsw,
    h15,
    japan_mof,
    kernel_ridge,
    liu_wu,
    own_curve,
    own_series,
    philadelphia_fed,
    treasury,
)
from curvehouse.sources.formats import is_workbook, read_sheets
from curvehouse.sources.joining import join_sheets
from curvehouse.sources.own_curve import OwnCurve
from curvehouse.sources.own_series import OwnSeries
from curvehouse.sources.releases import Indicators, Quotes, Release
from curvehouse.sources.sheet import MAX_FILE_BYTES, Sheet, listed, refuse
from curvehouse.sources.unrecognised import explain

MAX_UNPACKED_BYTES = 4_000_000_000
_READERS = (
    fred_md.read,
    fred.read,
    treasury.read,
    h15.read,
    kernel_ridge.read,
    liu_wu.read,
    gsw.read,
    philadelphia_fed.read,
    bank_of_england.read,
    bundesbank.read,
    ecb.read,
    japan_mof.read,
)
# Inside folders and zips, anything else is passed over, and so is a .txt file that is only notes.
_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".txt")
_MAX_TEXT_BYTES = 1_000_000

OwnData = OwnCurve | OwnSeries


def _read_sheet(sheet: Sheet, own: OwnData | None) -> list[Release]:
    if isinstance(own, OwnCurve):
        return own_curve.read(sheet, own)
    if isinstance(own, OwnSeries):
        return own_series.read(sheet, own)
    # A dataset may be one column among FRED's others.
    found = [release for dataset in datasets.built_in() for release in datasets.read(dataset, sheet)]
    for reader in _READERS:
        if releases := reader(sheet):
            return found + releases
    return found or [release for dataset in datasets.added() for release in datasets.read(dataset, sheet)]


def _comes_with_unused_sheets(release: Release) -> bool:
    return isinstance(release, Indicators) or (isinstance(release, Quotes) and release.source == "uk")


def _note_sheets(name: str, by_title: dict[str, list[Release]], notes: list[str]) -> None:
    if len(read := [repr(title) for title, releases in by_title.items() if releases]) > 1:
        notes.append(f"{name}: read sheets {listed(read)} as one table.")
    if unread := [repr(title) for title, releases in by_title.items() if not releases]:
        notes.append(f"{name}: these sheets have no header that is recognised, and were not read: {listed(unread)}.")


def read_file(name: str, data: bytes, own: OwnData | None = None, notes: list[str] | None = None) -> list[Release]:
    """What the file holds, on all of its sheets. Whatever was skipped or taken as missing is added to ``notes``."""
    notes = [] if notes is None else notes
    sheets = read_sheets(name, data, notes)
    by_title = {sheet.title: _read_sheet(sheet, own) for sheet in sheets}
    if not any(by_title.values()):
        raise explain(max(sheets, key=lambda sheet: len(sheet.rows)), own)
    releases = join_sheets(name, by_title)
    if own is not None or not all(map(_comes_with_unused_sheets, releases)):
        _note_sheets(name, by_title, notes)
    return releases


def _is_notes(name: str, content: Callable[[], bytes]) -> bool:
    """Whether this is a .txt file other than a dataset's list of release dates."""
    if not name.casefold().endswith(".txt"):
        return False
    data = content()
    try:
        sheets = read_sheets(name, data, []) if len(data) <= _MAX_TEXT_BYTES else []
    except CurvehouseError:
        return True
    known = (*datasets.built_in(), *datasets.added())
    return not any(dataset.read_release_dates(sheet) for dataset in known for sheet in sheets)


def _is_wanted(path: PurePath, suffixes: tuple[str, ...]) -> bool:
    is_hidden = any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)
    return path.suffix.casefold() in suffixes and not is_hidden


def _check_size(name: str, size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise refuse(name, f"{size // 10**6:,} MB of data is past the limit of {limit // 10**6:,} MB. Split it.")


def unpack(name: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    """The file itself or, for a zip, the tables in it."""
    if not data.startswith(b"PK"):
        yield name, data
        return
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        unpacked = sum(member.file_size for member in archive.infolist())
        if is_workbook(data):
            _check_size(name, unpacked)
            yield name, data
            return
        _check_size(name, unpacked, MAX_UNPACKED_BYTES)
        members = [member for member in archive.infolist() if _is_wanted(PurePath(member.filename), _TABLES)]
        for member in members:
            _check_size(f"{name}/{member.filename}", member.file_size)
        members = [m for m in members if not _is_notes(m.filename, partial(archive.read, m))]
        if not members:
            raise refuse(name, "the zip holds no CSV or Excel file.")
        for member in sorted(members, key=lambda member: member.filename):
            content = archive.read(member)
            if content.startswith(b"PK"):
                inner = zipfile.ZipFile(io.BytesIO(content)).infolist()
                _check_size(f"{name}/{member.filename}", sum(part.file_size for part in inner))
            yield f"{name}/{member.filename}", content
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise refuse(name, f"the zip is damaged or locked ({error}). Download it again.") from error


def find_files(paths: Iterable[Path]) -> Iterator[tuple[str, bytes]]:
    """The name and bytes of every table under ``paths``."""
    for path in paths:
        if not path.exists():
            raise refuse(str(path), "there is no such file or folder.")
        files = [path]
        if path.is_dir():
            found = (file for file in sorted(path.rglob("*")) if file.is_file())
            files = [file for file in found if _is_wanted(file.relative_to(path), (*_TABLES, ".zip"))]
            files = [file for file in files if not _is_notes(str(file), file.read_bytes)]
        if not files:
            raise refuse(str(path), "the folder holds no CSV, Excel or zip file.")
        for file in files:
            _check_size(str(file), file.stat().st_size)
            yield from unpack(str(file), file.read_bytes())
