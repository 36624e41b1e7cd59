"""The Federal Reserve's Svensson curve (Gürkaynak, Sack and Wright 2007).

Only its published zero yields, one to thirty years, are read. The fit leaves out bills, so its parameters
are no guide to shorter maturities.
"""

import re

from curvehouse.sources.releases import Release
from curvehouse.sources.sheet import Sheet
from curvehouse.sources.yields import read_quotes


def read(sheet: Sheet) -> list[Release]:
    if (table := sheet.table(lambda cells: "sveny01" in cells)) is None:
        return []
    matches = enumerate(re.fullmatch(r"sveny(\d\d)", label.casefold()) for label in table.header)
    return [read_quotes(table, {column: 12.0 * int(m[1]) for column, m in matches if m}, "gsw", "zero")]
