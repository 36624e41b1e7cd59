"""Filipović, Pelger and Ye's kernel-ridge zero yields: decimals, a column per month of maturity."""

import re

from curvehouse.sources.releases import Release
from curvehouse.sources.sheet import Sheet
from curvehouse.sources.yields import read_quotes


def read(sheet: Sheet) -> list[Release]:
    table = sheet.table(lambda cells: "max_data_ttm" in cells or "max_observed_ttm_months" in cells)
    if table is None:
        return []
    tenors = {}
    for column, label in enumerate(table.header):
        if column and "ttm" not in label.casefold():
            if not re.fullmatch(r"\d+(\.\d+)?([eE]\+?\d+)?", label):
                raise table.refuse("this is not a number of months. Download the file again.", column=column)
            tenors[column] = float(label)
    if not tenors or max(tenors.values()) > 360:
        raise table.refuse("the maturities are not 1 to 360 months. Use the panel with monthly maturities.")
    return [read_quotes(table, tenors, "kernel_ridge", "zero", units="decimal")]
