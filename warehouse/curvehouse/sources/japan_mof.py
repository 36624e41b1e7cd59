"""The Japanese Ministry of Finance's government bond yields: par, with semiannual coupons, from one year."""

from curvehouse.sources.releases import Release
from curvehouse.sources.sheet import Sheet
from curvehouse.sources.yields import read_quotes, tenor_months

_LABELS = {f"{years}y" for years in (*range(1, 11), 15, 20, 25, 30, 40)}


def read(sheet: Sheet) -> list[Release]:
    # Tenors alone could be those of a user's own curve.
    if not sheet.has_heading(r"interest rate( \(\w+ \d{4}\))?"):
        return []
    if (table := sheet.table(lambda cells: set(cells) >= _LABELS)) is None:
        return []
    tenors = {column: months for column, label in enumerate(table.header) if (months := tenor_months(label))}
    table.note_skipped(tenors, "not a tenor")
    return [read_quotes(table, tenors, "japan", "par")]
