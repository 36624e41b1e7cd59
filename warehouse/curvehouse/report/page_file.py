"""Where a report goes, and what it may replace there: an earlier report, and nothing else."""

import hashlib
import re
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from curvehouse.errors import CurvehouseError
from curvehouse.markets import US_CURVE
from curvehouse.store.access import copy_access

_MARK = "<!-- A curvehouse report, which the next one replaces. -->"
# Reports from 0.1.0 have no mark, and are known by how their head ends.
_UNMARKED = re.compile(r"img-src data:; style-src 'unsafe-inline'\">\s+<title>(Simulated: )?Yield-curve outlook")


def _is_replaceable(path: Path) -> bool:
    if not path.exists():
        return True
    if not path.is_file():
        return False
    with path.open(encoding="latin-1") as file:
        head = file.read(500)
    return not head or (head.startswith("<!doctype html>") and (_MARK in head or bool(_UNMARKED.search(head))))


def check_replaceable(path: Path) -> None:
    if not _is_replaceable(path):
        raise CurvehouseError(f"{path} exists, and is not a report that curvehouse wrote. Choose another --out.")


def _file_name_part(source: str) -> str:
    """Safe on any file system, and different for each source even where letter case is ignored."""
    plain = re.sub(r"[^a-z0-9_-]", "_", source.lower())[:40]
    return plain if plain == source else f"{plain}.{hashlib.sha256(source.encode()).hexdigest()[:8]}"


def default_page(warehouse: Path, source: str) -> Path:
    """The source's page beside the warehouse, with a number if a file of the user's has that name."""
    warehouse = warehouse.expanduser().resolve()
    stem = warehouse.name.removesuffix(".duckdb")
    if source != US_CURVE:
        stem += f".source-{_file_name_part(source)}"
    names = (f"{stem}.html" if number == 1 else f"{stem}.{number}.html" for number in count(1))
    return next(filter(_is_replaceable, map(warehouse.with_name, names))).resolve()


def save_page(page: str, path: Path) -> None:
    """Written aside, so that a kill or a full disk leaves the last page and not half of this one."""
    doctype, _, rest = page.partition("\n")
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".curvehouse-", dir=path.parent) as folder:
        unfinished = Path(folder, "page")
        unfinished.write_text(f"{doctype}\n{_MARK}\n{rest}", encoding="utf-8")
        check_replaceable(path)
        if path.exists():
            copy_access(path, unfinished)
        unfinished.replace(path)
