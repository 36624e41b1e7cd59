"""Run one read-only query and print its rows. Imports little, so that it starts at once."""

import csv
import json
import math
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import count
from typing import TYPE_CHECKING, Any, Literal

import duckdb

from curvehouse.errors import CurvehouseError
from curvehouse.report.read_only import check_read_only
from curvehouse.store.connections import Connection, registered, scalar

if TYPE_CHECKING:
    import pandas as pd

Style = Literal["table", "csv", "json"]

SIMULATED = "SIMULATED DATA: every figure here comes from an invented economy."
MAX_TABLE_ROWS = 1000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
FORMULA_PATTERN = r"^[=+\-@\t\r]"


def _inert(value: Any) -> Any:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def _rows(connection: Connection) -> Iterator[tuple[Any, ...]]:
    while batch := connection.fetchmany(10_000):
        yield from batch


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.6g}" if abs(value) < 1e5 else f"{value:.1f}"
    return "NULL" if value is None else "".join(c if c.isprintable() else " " for c in str(value))


def text_table(names: list[str], rows: Sequence[Sequence[Any]], is_number: list[bool] | None = None) -> str:
    """Aligned columns that are never wrapped or cut."""
    cells = [names, *([_cell(value) for value in row] for row in rows)]
    widths = [max(len(row[i]) for row in cells) for i in range(len(names))]
    is_number = is_number or [any(isinstance(row[i], int | float | Decimal) for row in rows) for i in range(len(names))]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(
        "  ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(row, widths, is_number, strict=True)
        ).rstrip()
        for row in cells
    )


def _json_value(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_json_value(item) for item in value]
    if isinstance(value, dict):
        return {key if isinstance(key, int | float) else str(key): _json_value(item) for key, item in value.items()}
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return float(value) if isinstance(value, Decimal) else value


def _distinct(names: list[str]) -> list[str]:
    """A name that repeats takes the first free one of name_1, name_2 and so on."""
    keys: list[str] = []
    for name in names:
        numbered = (f"{name}_{number}" for number in count(1))
        keys.append(next(key for key in numbered if key not in {*names, *keys}) if name in keys else name)
    return keys


def _print_json(names: list[str], rows: Iterator[tuple[Any, ...]]) -> None:
    keys, encoder = _distinct(names), json.JSONEncoder(default=str)
    sys.stdout.write("[")
    for position, row in enumerate(rows):
        record = encoder.encode(dict(zip(keys, map(_json_value, row), strict=True)))
        sys.stdout.write(f", {record}" if position else record)
    sys.stdout.write("]\n")


def print_query(connection: Connection, query: str, style: Style) -> None:
    if scalar(connection, "select is_simulated from ops.warehouse"):
        print(SIMULATED, file=sys.stderr)
    try:
        connection.execute("set search_path = 'main,marts'")
        check_read_only(connection, query)
        names = [column[0] for column in connection.execute(query).description]
        if style == "csv":
            writer = csv.writer(sys.stdout, lineterminator="\n")
            writer.writerow(map(_inert, names))
            writer.writerows(map(_inert, row) for row in _rows(connection))
        elif style == "json":
            _print_json(names, _rows(connection))
        else:
            rows = connection.fetchmany(MAX_TABLE_ROWS + 1)
            print(text_table(names, rows[:MAX_TABLE_ROWS]))
            if len(rows) > MAX_TABLE_ROWS:
                print(f"The first {MAX_TABLE_ROWS:,} rows are shown. Use --format csv for all.", file=sys.stderr)
    except duckdb.Error as error:
        raise CurvehouseError(f"The query failed. {error}") from error


def print_for_programs(connection: Connection, rows: "pd.DataFrame", sentences: Sequence[str], style: Style) -> None:
    """The rows alone go to standard output, and what is said about them to standard error."""
    for sentence in sentences:
        if sentence != SIMULATED:  # print_query says that
            print(sentence, file=sys.stderr)
    days = [f"cast({name} as date) as {name}" for name in rows.filter(regex="_(month|date)$").select_dtypes("datetime")]
    with registered(connection, "shown", rows):
        print_query(connection, f"select * replace ({', '.join(days)}) from shown" if days else "from shown", style)
