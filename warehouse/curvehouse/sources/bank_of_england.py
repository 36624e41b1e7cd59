"""The Bank of England's nominal gilt curve: zero yields, continuously compounded, by half years of maturity.

Its workbooks also hold forwards and a short end, and its real, inflation and swap curves have the same layout, so the
sheet is known by its heading.
"""

from curvehouse.sources.dates import dated_table
from curvehouse.sources.releases import Release
from curvehouse.sources.sheet import Sheet
from curvehouse.sources.yields import read_quotes, tenor_months


def read(sheet: Sheet) -> list[Release]:
    if not sheet.has_heading("uk nominal spot curve"):
        return []
    if (table := dated_table(sheet, lambda cells: "years:" in cells)) is None:
        return []
    tenors = {}
    for column, label in enumerate(table.header[1:], 1):
        if (months := tenor_months(f"{label}y")) is None:
            raise table.refuse("this is not a number of years. Download the file again.", column=column)
        tenors[column] = round(months, 4)
    return [read_quotes(table, tenors, "uk", "zero")]
