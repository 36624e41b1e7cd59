"""The table of holdings in a sheet, and what each of its columns holds."""

import re
from dataclasses import dataclass

from curvehouse.sources.sheet import HEADER_ROWS, Sheet, Table, listed, refuse

MAX_HOLDINGS = 10_000
REQUIRED = ("coupon", "maturity", "par")
# Each role's headers, the surest first. "Par value" outranks "Notional value", which funds use for market value.
_HEADERS = {
    "coupon": ("(current |annual )?(coupon|cpn)( rate)?", "(interest|int|fixed) rate", "rate|interest"),
    "maturity": (
        "(final |stated )?(maturity|mat|mty)( date| dt)?",
        "matures( on)?|(due|redemption|expiry)( date)?",
    ),
    "par": (
        "(par|face)( value| amount| amt| held)?|(shares|quantity|qty) (par|face)( value)?|par shares",
        "(current|original) (par|face)( value| amount)?|(nominal|principal)( value| amount| amt)?",
        "quantity|qty|notional( amount)?",
        "position( size)?|holdings?|amount( held)?|size|notional value",
    ),
    "cusip": ("cusip( number| no| id)?",),
    "isin": ("isin( code)?",),
    "id": ("(security |sec |bond )?(id|identifier)|symbol|sedol",),
    "description": ("(security |bond |issue )?(description|desc|name)", "security|bond|issue|instrument|ticker"),
    "currency": ("(market|local|issue|security) (currency|ccy)", "currency|ccy|curr|crncy"),
    "side": ("side|long short|l s|direction|buy sell|position type",),
    "as_of": ("as ?of( date)?|(position|holdings?|report|valuation) date",),
}
_UNIT = re.compile(
    r"\b(in|of|pct|per ?cent(age)?|decimal|fraction|bps?|usd|us|gbp|eur|jpy|0+s?|k|m|mm|mn|bn"
    r"|(thousand|million|billion)s?|[dmy]{2,4})\b"
)
_TOTAL = re.compile(r"(grand |sub ?-?|portfolio |account )?totals?\b|sum$|.*\btotals?:?$", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    table: Table
    columns: dict[str, int]
    """The position of each role that the file has."""
    headings: list[str]
    """For each row, the heading that it stands under, such as "TIPS"."""

    def cells(self, role: str) -> list[str]:
        return [row[self.columns[role]] if role in self.columns else "" for row in self.table.rows]

    def identifiers(self) -> list[str]:
        """Each row's CUSIP, or else its ISIN or other id. Publishers quote them, and write a dash for none."""
        rows = zip(*map(self.cells, ("cusip", "isin", "id")), strict=True)
        return [next((cell.strip("'\"") for cell in row if cell.strip("-")), "") for row in rows]


def words(label: str) -> str:
    """A header as plain words: "MaturityDate" and "maturity_date" both give "maturity date"."""
    return " ".join(re.findall(r"[a-z]+|[0-9]+s?", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label).casefold()))


def _candidates(header: list[str], role: str) -> list[int]:
    names = [(words(label), " ".join(_UNIT.sub("", words(label)).split())) for label in header]
    for pattern in _HEADERS[role]:
        if found := [i for i, spellings in enumerate(names) if any(re.fullmatch(pattern, s) for s in spellings)]:
            return found
    return []


def missing_roles(row: list[str]) -> list[str]:
    return [role for role in REQUIRED if not _candidates(row, role)]


def _columns(place: str, header: list[str], line: int) -> dict[str, int]:
    found = {role: _candidates(header, role) for role in _HEADERS}
    for role in REQUIRED:
        if len(found[role]) > 1:
            names = listed(repr(header[column]) for column in found[role])
            raise refuse(place, f"the {role} could be in any of the columns {names}. Keep one of them.", line)
    return {role: columns[0] for role, columns in found.items() if columns}


def find_layout(sheet: Sheet) -> Layout | None:
    """The holdings under the first row that names a coupon, a maturity and a par amount."""
    start = next((i for i, row in enumerate(sheet.rows[:HEADER_ROWS]) if not missing_roles(row)), None)
    if start is None:
        return None
    if len(sheet.rows) - start - 1 > MAX_HOLDINGS:
        cause = f"{len(sheet.rows) - start - 1:,} rows are past the limit of {MAX_HOLDINGS:,} holdings."
        raise refuse(sheet.place, f"{cause} Add up the lots of each security, or split the file.")
    header = [cell.strip() for cell in sheet.rows[start]]
    while not header[-1]:
        header.pop()
    columns = _columns(sheet.place, header, sheet.lines[start])
    table, headings, heading = Table(sheet.place, header, [], [], sheet.notes), [], ""
    for row, line in zip(sheet.rows[start + 1 :], sheet.lines[start + 1 :], strict=True):
        cells = [cell.strip() for cell in row] + [""] * (len(header) - len(row))
        filled = [cell for cell in cells if cell]
        has_maturity = bool(re.search(r"\d", cells[columns["maturity"]]))
        if cells[: len(header)] == header or not re.search(r"\w", "".join(filled)):
            continue
        if not has_maturity and any(map(_TOTAL.match, filled)):
            table.note(f"line {line} is a total, and not a holding.")
        elif not has_maturity and len(filled) == 1 and not re.fullmatch(r"\S*\d\S*", filled[0]):
            heading = filled[0]
        elif any(cells[len(header) :]):
            cause = f"the row has more cells than the header's {len(header)} names."
            raise refuse(sheet.place, f"{cause} Put quotation marks round any cell that holds a comma.", line)
        elif len(row) <= max(columns[role] for role in REQUIRED):
            cause = f"the row has {len(row)} cells under {len(header)} column names; the file looks cut off."
            raise refuse(sheet.place, f"{cause} Save it again.", line)
        else:
            table.rows.append(cells[: len(header)])
            table.lines.append(line)
            headings.append(heading)
    if not table.rows:
        raise refuse(sheet.place, "there are no holdings under the header.")
    return Layout(table, columns, headings)
