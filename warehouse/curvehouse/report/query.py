"""Run one read-only query and print its rows. Imports little, so that it starts at once."""

import csv
import json
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any, Literal

import duckdb

from curvehouse.errors import CurvehouseError
from curvehouse.store.connections import Connection, scalar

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
    if isinstance(value, float) and not -float("inf") < value < float("inf"):
        return None
    return float(value) if isinstance(value, Decimal) else value


def print_query(connection: Connection, query: str, style: Literal["table", "csv", "json"]) -> None:
    if scalar(connection, "select is_simulated from ops.warehouse"):
        print(SIMULATED, file=sys.stderr)
    try:
        statements = connection.extract_statements(query)
        if len(statements) != 1 or statements[0].type.name not in ("SELECT", "EXPLAIN"):
            raise CurvehouseError("`sql` runs one read-only query. To write, open the file in DuckDB itself.")
        names = [column[0] for column in connection.execute(query).description]
        if style == "csv":
            writer = csv.writer(sys.stdout, lineterminator="\n")
            writer.writerow(map(_inert, names))
            writer.writerows(map(_inert, row) for row in _rows(connection))
        elif style == "json":
            records = [dict(zip(names, map(_json_value, row), strict=True)) for row in _rows(connection)]
            print(json.dumps(records, default=str))
        else:
            rows = connection.fetchmany(MAX_TABLE_ROWS + 1)
            print(text_table(names, rows[:MAX_TABLE_ROWS]))
            if len(rows) > MAX_TABLE_ROWS:
                print(f"The first {MAX_TABLE_ROWS:,} rows are shown. Use --format csv for all.", file=sys.stderr)
    except duckdb.Error as error:
        raise CurvehouseError(f"The query failed. {error}") from error
