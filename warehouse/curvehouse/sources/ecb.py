"""The ECB's curve of AAA-rated euro-area governments: zero yields, continuously compounded.

Its portal exports a column for each series, and its API a row for each series and day. Both name a series by its key.
"""

import re
from dataclasses import replace

from curvehouse.sources import long_format
from curvehouse.sources.dates import dated_table
from curvehouse.sources.releases import Release
from curvehouse.sources.sheet import Sheet, Table, listed
from curvehouse.sources.yields import read_quotes

SPOT_KEY = "B.U2.EUR.4F.G_N_A.SV_C_YM.SR_"
_ANY_KEY = re.compile(r"yc\.\w\.u2\.eur\.[\w.]+", re.IGNORECASE)
_SPOT = re.compile(rf"yc\.{re.escape(SPOT_KEY)}(?=\d)((?P<years>\d+)y)?((?P<months>\d+)m)?", re.IGNORECASE)
_LONG_COLUMNS = ("time_period", "key", "obs_value")
_OTHER = "not daily spot rates of the AAA curve"


def _months(key: str) -> float | None:
    match = _SPOT.fullmatch(key.strip())
    return 12.0 * int(match["years"] or 0) + int(match["months"] or 0) if match else None


def _from_api(sheet: Sheet) -> Table | None:
    if (table := sheet.table(lambda cells: set(cells) >= set(_LONG_COLUMNS), keeps_text=True)) is None:
        return None
    labels = [label.casefold() for label in table.header]
    columns = [labels.index(label) for label in _LONG_COLUMNS]
    table = replace(table, header=list(_LONG_COLUMNS), rows=[[row[i].strip() for i in columns] for row in table.rows])
    keys = [key.upper() for _, key, _ in table.rows]
    return long_format.spread(table, keys, value_column=2) if any(map(_ANY_KEY.fullmatch, keys)) else None


def read(sheet: Sheet) -> list[Release]:
    table = _from_api(sheet) or dated_table(sheet, lambda cells: any(map(_ANY_KEY.search, cells[1:])))
    if table is None:
        return []
    keys = {column: match[0] for column, label in enumerate(table.header) if (match := _ANY_KEY.search(label))}
    tenors = {column: months for column, key in keys.items() if (months := _months(key))}
    others = listed(key for column, key in keys.items() if column not in tenors)
    if not tenors:
        raise table.refuse(f"it holds {others}: {_OTHER}. Download the series YC.{SPOT_KEY}10Y and its like.")
    if others:
        table.note(f"skipped {others}: {_OTHER}.")
    return [read_quotes(table, tenors, "euro_area", "zero")]
