"""The Treasury's daily par yield curve rates."""

import re

from curvehouse.sources.releases import Release
from curvehouse.sources.sheet import Sheet
from curvehouse.sources.yields import read_quotes, tenor_months

# Anything looser would take a user's own curve for the Treasury's.
_LABEL = re.compile(r"(1|1[.,]5|2|3|4|6) (mo|month)|(1|2|3|5|7|10|20|30) yr")
_ALWAYS_QUOTED = {"3 mo", "6 mo", "1 yr", "2 yr", "3 yr", "5 yr", "7 yr", "10 yr"}


def _is_header(cells: list[str]) -> bool:
    return set(cells) >= _ALWAYS_QUOTED and all(map(_LABEL.fullmatch, filter(tenor_months, cells)))


def read(sheet: Sheet) -> list[Release]:
    if (table := sheet.table(_is_header)) is None:
        return []
    tenors = {column: months for column, label in enumerate(table.header) if (months := tenor_months(label))}
    table.note_skipped(tenors, "not a tenor")
    return [read_quotes(table, tenors, "treasury", "par", is_daily=True)]
