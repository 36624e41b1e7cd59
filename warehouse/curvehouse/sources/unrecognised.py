"""Say why no reader took a file. Nothing here reads a value: a rare layout is named, and never guessed at."""

import re
from itertools import pairwise

from curvehouse.errors import CurvehouseError
from curvehouse.sources import fred, long_format
from curvehouse.sources.dates import looks_like_date
from curvehouse.sources.own_curve import OwnCurve
from curvehouse.sources.own_series import OwnSeries
from curvehouse.sources.sheet import DATE_LABEL, HEADER_ROWS, Sheet, listed, refuse
from curvehouse.sources.yields import NOT_A_TENOR, tenor_months

_OWN_CURVE = "For your own curve use: curvehouse load FILE --source NAME --kind par|zero --units percent|decimal"
_OWN_SERIES = "For your own indicator use: curvehouse load FILE --series NAME --lag-days N"


def _labels(rows: list[list[str]]) -> list[str]:
    """The names above the first dated row, but for the date's own."""
    for above, row in pairwise(rows):
        if len(above) > 1 and len(row) > 1 and any(map(looks_like_date, row[:2])):
            at = 0 if looks_like_date(row[0]) else 1
            return [label for label in above[at + 1 :] if label]
    return []


def _layout_fault(rows: list[list[str]]) -> str | None:
    split = [row[0].split() for row in rows if len(row) == 1]
    if 2 * len(split) > len(rows) and (labels := _labels(split)):
        cause = "the columns are separated by spaces. Save the file with commas, semicolons or tabs"
        if any(label.isdecimal() for label in labels):
            return f"{cause}, and give each tenor a unit, like 3M or 10Y."
        return f"{cause}."
    for row in rows:
        # A number such as 4.25 can be read as a month and a year, so only fuller dates count.
        dates = [cell for cell in row[1:] if looks_like_date(cell) and not re.fullmatch(r"\W?\d+[.,]\d+", cell)]
        if len(dates) >= 2 and not looks_like_date(row[0]):
            return "the dates run across a row. They must run down the first column, so transpose the table."
    return None


def _publishers_fault(labels: list[str], has_date_label: bool) -> str:
    lowered = [label.casefold() for label in labels]
    if {"beta0", "tau1"} <= set(lowered):
        return "this has the Fed curve's parameters, but its SVENY yield columns are missing. Use feds200628.csv whole."
    if lowered == ["value"]:
        cause = f"the column {labels[0]!r} does not say which series it holds. Give it its FRED name, such as DGS10."
        return f"{cause} {_OWN_SERIES}"
    if any(label.startswith(("rifl", "rifs")) for label in lowered):
        return "this H.15 file has no nominal yields. Download its Treasury constant maturities, by business day."
    cause = "this is not a FRED, Treasury, H.15, FRED-MD, kernel-ridge, Liu-Wu, Fed curve or other file that is known."
    if labels and has_date_label and not any(map(tenor_months, labels)) and not long_format.is_header(lowered):
        cause += f" It has {listed(map(repr, labels))}, and the FRED series in use are {', '.join(fred.SERIES)}, DFF."
    if len(labels) == 1:
        cause += f" {_OWN_SERIES}."
    return f"{cause} {_OWN_CURVE}"


def explain(sheet: Sheet, own: OwnCurve | OwnSeries | None) -> CurvehouseError:
    rows = [[cell.strip() for cell in row] for row in sheet.rows[: HEADER_ROWS + 1]]
    if cause := _layout_fault(rows):
        return refuse(sheet.place, cause)
    if isinstance(own, OwnSeries):
        return refuse(sheet.place, "no row has a date and then a number, like 2024-01-31,49.1.")
    if own is None and sheet.has_heading(r"uk .*(forward|spot) curve.*"):
        cause = "of the Bank of England's sheets, only the one headed 'UK nominal spot curve' is read."
        return refuse(sheet.place, f"{cause} Load its nominal government workbook whole.")
    labels = _labels(rows)
    if own is None:
        has_date_label = any(DATE_LABEL.fullmatch(row[0]) for row in rows)
        return refuse(sheet.place, _publishers_fault(labels, has_date_label))
    for label in labels:
        if tenor_months(label) is None:
            return refuse(sheet.place, NOT_A_TENOR, column=label)
    return refuse(
        sheet.place,
        "no header row was found. It needs a date column, then two or more tenors such as 3M and 10Y, "
        "or else the columns date, tenor and yield.",
    )
