"""The Federal Reserve Board's H.15 release, from its Data Download Program: the Treasury's par yields again."""

import re

from curvehouse.sources.releases import Release
from curvehouse.sources.sheet import Sheet
from curvehouse.sources.yields import read_quotes

# Nominal constant maturities. Inflation-indexed ones have _XII before _N. Frequency B is business days.
_SERIES = re.compile(r"riflgfc(?P<unit>[my])(?P<count>\d\d)_n\.(?P<frequency>\w+)", re.ASCII)


def read(sheet: Sheet) -> list[Release]:
    if (table := sheet.table(lambda cells: any(map(_SERIES.fullmatch, cells)))) is None:
        return []
    tenors = {}
    for column, label in enumerate(table.header):
        if series := _SERIES.fullmatch(label.casefold()):
            if series["frequency"] != "b":
                cause = "this H.15 series holds weekly, monthly or yearly averages, and not closing yields."
                raise table.refuse(f"{cause} Download the business-day series.", column=column)
            tenors[column] = int(series["count"]) * (12.0 if series["unit"] == "y" else 1.0)
    table.note_skipped(tenors, "not a nominal Treasury constant maturity")
    return [read_quotes(table, tenors, "treasury", "par", is_daily=True)]
