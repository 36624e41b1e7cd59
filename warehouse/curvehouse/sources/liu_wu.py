"""Liu and Wu's zero yields: percent, a column per month of maturity."""

from curvehouse.sources.releases import Release
from curvehouse.sources.sheet import Sheet
from curvehouse.sources.yields import read_quotes, tenor_months

_LABELS = {f"{months} m" for months in range(1, 121)}


def read(sheet: Sheet) -> list[Release]:
    if (table := sheet.table(lambda cells: set(cells) >= _LABELS)) is None:
        return []
    tenors = {column: months for column, label in enumerate(table.header) if (months := tenor_months(label))}
    table.note_skipped(tenors, "not a tenor")
    return [read_quotes(table, tenors, "liu_wu", "zero")]
