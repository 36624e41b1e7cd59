"""Scenario files: a date and a column for each target; a row for each pin; or the Fed's supervisory scenarios."""

import re
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from curvehouse.scenarios.pins import WHEN_FORMS, Pin, Scenario, Unit, When, month_number, read_period, read_target
from curvehouse.sources.dates import ORDERS, parse_date
from curvehouse.sources.formats import read_sheets
from curvehouse.sources.numbers import read_numbers
from curvehouse.sources.sheet import Sheet, Table, refuse

MAX_BYTES = 1_000_000
MAX_PINS = 1_000
_MAX_SUPERVISORY_QUARTERS = 20
_SUPERVISORY = {"3 month treasury rate", "5 year treasury yield", "10 year treasury yield"}
_WHEN_LABELS = {"month", "quarter", "when", "period", "target month", "month end"}
_TARGET_LABELS = {"target", "tenor", "maturity"}
_VALUE_LABELS = {"", "value"}
_UNIT_WORDS = re.compile(r"\b(bps?|change|shock|pct|percent|level|yield|rate|treasury)\b|[%()\[\]]")
_BP = re.compile(r"\s*bps?\s*$", re.IGNORECASE)


class _Cell(NamedTuple):
    row: int
    column: int
    value: float
    unit: Unit


def _words(label: str) -> str:
    return " ".join(re.split(r"[\s_-]+", label.strip().casefold()))


def _subject(label: str) -> str:
    """A column's label without its unit."""
    return _UNIT_WORDS.sub("", _words(label)).strip(" ,")


def _is_header(cells: list[str]) -> bool:
    words = set(map(_words, cells))
    return "date" in words and (bool(words & _TARGET_LABELS) or any(read_target(_subject(c)) for c in cells))


def _is_month_edge(day: date, *, may_be_first: bool) -> bool:
    return (day + timedelta(days=4)).day <= 4 or (may_be_first and day.day == 1)


def _read_months(table: Table, rows: list[int]) -> list[int]:
    """One spelling holds for all of these rows. Where two fit, the one that gives month ends or starts is meant."""
    cells = [table.rows[row][0] for row in rows]
    by_order = {order: [parse_date(cell, order, date.max) for cell in cells] for order in ORDERS}
    readings = [[day for day in days if day] for days in by_order.values() if all(days)]
    if not readings:
        at = max(days.index(None) for days in by_order.values())
        raise table.refuse(f"{cells[at]!r} is not {WHEN_FORMS}, or is not spelt like those above.", rows[at])
    is_several = len(set(cells)) > 1
    at_edges = [days for days in readings if all(_is_month_edge(day, may_be_first=is_several) for day in days)]
    months, *others = ([month_number(day) for day in days] for days in at_edges or readings)
    if any(other != months for other in others):
        raise table.refuse(f"{cells[0]!r} can be read as more than one month. Use YYYY-MM.", rows[0])
    return months


def _read_whens(table: Table) -> list[When]:
    whens = {row: when for row, cells in enumerate(table.rows) if (when := read_period(cells[0]))}
    if dated := [row for row in range(len(table.rows)) if row not in whens]:
        months = _read_months(table, dated)
        whens |= {row: When("month", month) for row, month in zip(dated, months, strict=True)}
    return [whens[row] for row in range(len(table.rows))]


def _unit(table: Table, row: int, column: int) -> Unit:
    cell, label = table.rows[row][column].strip(), _words(table.header[column])
    if re.search(r"\bbps?\b", label):
        if cell.endswith("%"):
            raise table.refuse(f"{cell!r} is in percent, under a label in bp. Use one unit.", row, column)
        return "bp"
    if _BP.search(cell):
        return "bp"
    if re.search(r"\b(change|shock)\b", label):
        raise table.refuse("a change needs its unit. Give it in basis points, and add bp to the label.", row, column)
    return "%" if cell.endswith("%") else ""


def _cells(table: Table, columns: list[int]) -> list[_Cell]:
    """Those that are filled."""
    bare = replace(table, rows=[[_BP.sub("", cell) for cell in cells] for cells in table.rows])
    numbers = read_numbers(bare, columns, percent_sign=1.0)
    filled = np.argwhere(np.isfinite(numbers)).tolist()
    return [_Cell(row, columns[at], float(numbers[row, at]), _unit(table, row, columns[at])) for row, at in filled]


def _target(table: Table, label: str, row: int | None, column: int) -> str:
    if (target := read_target(_subject(label))) is None:
        raise table.refuse(f"{label!r} is not a target such as 3m, 10y or 2s10s. Rename or remove it.", row, column)
    return target


def _pin(table: Table, target: str, when: When, cell: _Cell) -> Pin:
    return Pin(target, when, cell.value, cell.unit, place=f"{target} on line {table.lines[cell.row]} of {table.place}")


def _pins_by_column(table: Table, whens: list[When], columns: list[int]) -> list[Pin]:
    targets = {column: _target(table, table.header[column], None, column) for column in columns}
    return [_pin(table, targets[cell.column], whens[cell.row], cell) for cell in _cells(table, columns)]


def _pins_by_row(table: Table, whens: list[When], target_column: int) -> list[Pin]:
    columns = [i for i in range(1, len(table.header)) if i != target_column]
    for column in columns:
        if _subject(table.header[column]) not in _VALUE_LABELS:
            raise table.refuse("label the values level_pct or change_bp, and remove other columns.", column=column)
    cells = _cells(table, columns)
    if empty := set(range(len(table.rows))) - {cell.row for cell in cells}:
        raise table.refuse("this row has no value. Give it one, or remove it.", min(empty))
    targets = [_target(table, cells[target_column], row, target_column) for row, cells in enumerate(table.rows)]
    return [_pin(table, targets[cell.row], whens[cell.row], cell) for cell in cells]


def _read_table(name: str, table: Table) -> Scenario:
    whens, labels = _read_whens(table), [_words(label) for label in table.header]
    is_supervisory = set(labels) >= _SUPERVISORY and whens[0].kind == "quarter"
    if is_supervisory:
        if len(set(whens)) > _MAX_SUPERVISORY_QUARTERS:
            raise table.refuse(f"{len(set(whens))} quarters are history, and not a scenario. Use a scenario's file.")
        pins = _pins_by_column(table, whens, [i for i, label in enumerate(labels) if label in _SUPERVISORY])
    elif target_columns := [i for i, label in enumerate(labels) if label in _TARGET_LABELS]:
        pins = _pins_by_row(table, whens, target_columns[0])
    else:
        pins = _pins_by_column(table, whens, list(range(1, len(labels))))
    if not 0 < len(pins) <= MAX_PINS:
        raise table.refuse(f"it sets {len(pins):,} values, and a scenario takes 1 to {MAX_PINS:,}.")
    return Scenario(name, tuple(pins), starts_after_close=is_supervisory)


def _find_table(sheet: Sheet) -> Table | None:
    """With its dates in the first column, whatever their label."""
    rows = [["date" if _words(cell) in _WHEN_LABELS else cell for cell in cells] for cells in sheet.rows]
    return replace(sheet, rows=rows).table(_is_header)


def read_file(name: str, data: bytes) -> Scenario:
    if len(data) > MAX_BYTES:
        raise refuse(name, f"a scenario file may have {MAX_BYTES // 10**6} MB at most.")
    tables = [table for sheet in read_sheets(name, data, []) if (table := _find_table(sheet))]
    if not tables:
        raise refuse(name, "no header names a date and a target. Begin the file with a line such as date,3m,10y.")
    if len(tables) > 1:
        raise refuse(name, f"{len(tables)} sheets hold a scenario. Save each as a file of its own.")
    return _read_table(name, tables[0])
