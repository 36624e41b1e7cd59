"""A user's own curve: dates down the first column, and a column per tenor, or the same in long format."""

import re
from dataclasses import astuple, dataclass, field
from typing import Literal

from curvehouse.errors import CurvehouseError
from curvehouse.sources import long_format
from curvehouse.sources.dates import looks_like_date
from curvehouse.sources.releases import PUBLISHED_CURVES, Release
from curvehouse.sources.sheet import Sheet
from curvehouse.sources.yields import NOT_A_TENOR, read_quotes, tenor_months


@dataclass(frozen=True)
class Conventions:
    """What the user states: a market whose conventions to take, and any that differ from it."""

    market: str | None = None
    currency: str | None = None
    calendar: str | None = None
    coupons_per_year: int | None = None
    compounding: str | None = None

    def __post_init__(self) -> None:
        if self.currency is not None and not re.fullmatch("[A-Z]{3}", self.currency):
            raise CurvehouseError("--currency takes three letters, such as CAD.")
        if self.coupons_per_year not in (None, 1, 2, 4):
            raise CurvehouseError("--coupons-per-year takes 1, 2 or 4.")

    @property
    def are_stated(self) -> bool:
        return any(astuple(self))

    @property
    def options(self) -> str:
        """As they are typed."""
        return " ".join(f"--{name.replace('_', '-')} {value}" for name, value in vars(self).items() if value)


@dataclass(frozen=True)
class OwnCurve:
    source: str
    kind: Literal["par", "zero"]
    units: Literal["percent", "decimal"]
    is_month_end: bool = False
    conventions: Conventions = field(default_factory=Conventions)

    def __post_init__(self) -> None:
        if self.source.strip().casefold() in PUBLISHED_CURVES:
            raise CurvehouseError(
                f"{self.source!r} is a publisher's curve. Load its files without --source, or choose another name."
            )
        if not self.source.strip() or not self.source.isprintable() or len(self.source) > 80:
            raise CurvehouseError("--source needs a printable name of 1 to 80 characters.")


def _is_header(cells: list[str]) -> bool:
    return sum(tenor_months(cell) is not None for cell in cells[1:]) >= 2 and not looks_like_date(cells[0])


def read(sheet: Sheet, curve: OwnCurve) -> list[Release]:
    if (table := sheet.table(_is_header) or long_format.pivoted(sheet)) is None:
        return []
    tenors = {}
    for column, label in enumerate(table.header[1:], 1):
        if (months := tenor_months(label)) is None:
            raise table.refuse(NOT_A_TENOR, column=column)
        tenors[column] = months
    return [read_quotes(table, tenors, curve.source, curve.kind, units=curve.units, is_month_end=curve.is_month_end)]
