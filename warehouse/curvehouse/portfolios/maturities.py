"""Maturity dates. Unlike the dates of market data they lie ahead, so a year of two digits is in this century."""

import re
from datetime import date

from curvehouse.portfolios.layout import Layout
from curvehouse.sources.dates import parse_date

# 15/11/28 could be a day of 2015, but no list of holdings keeps bonds that were repaid so long ago.
_YEARS_KEPT_AFTER_MATURITY = 5


def _without_ordinal(cell: str) -> str:
    return re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", cell, flags=re.IGNORECASE)


def read_maturities(layout: Layout) -> list[date | None]:
    """None where a cell has no digit, as for cash. One spelling holds for the whole file."""
    table, column = layout.table, layout.columns["maturity"]
    cells = {row: cell for row, cell in enumerate(layout.cells("maturity")) if re.search(r"\d", cell)}
    readings: dict[str, dict[int, date]] = {"ymd": {}, "mdy": {}, "dmy": {}}
    for row, cell in cells.items():
        for order in list(readings):
            if day := parse_date(_without_ordinal(cell), order, date.max):
                readings[order][row] = day
            else:
                del readings[order]
        if not readings:
            cause = f"{cell!r} is not a full date, or is not spelt like the dates above it. Use YYYY-MM-DD."
            raise table.refuse(cause, row, column)
    if "dmy" in readings and all(re.search(r"[a-z]{3}", cell, re.IGNORECASE) for cell in cells.values()):
        readings = {"dmy": readings["dmy"]}  # as in 30-Jun-26
    if "ymd" in readings and len(readings) > 1:
        oldest_year = date.today().year - _YEARS_KEPT_AFTER_MATURITY
        recent = {order: days for order, days in readings.items() if all(d.year >= oldest_year for d in days.values())}
        readings = recent or readings
    chosen, *others = readings.values()
    for row, day in chosen.items():
        if rivals := {other[row] for other in others} - {day}:
            raise table.refuse(f"{cells[row]!r} could be {day} or {min(rivals)}. Use YYYY-MM-DD.", row, column)
    return [chosen.get(row) for row in range(len(table.rows))]
