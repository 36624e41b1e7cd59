"""A snapshot is all that was known at the close of one day. It is the only way that data reaches a fit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.datasets.curves import KnownCurve
from curvehouse_flows.engine.datasets.economy import KnownEconomy
from curvehouse_flows.engine.datasets.fred_md import KnownMacro
from curvehouse_flows.engine.inputs import Input
from curvehouse_models.indicators import Indicator
from curvehouse_models.latest.close import Close
from curvehouse_models.walk_forward import known_vintage, month_end, month_of


@dataclass(frozen=True)
class Snapshot:
    datasets: Datasets
    day: date

    @cached_property
    def month(self) -> int:
        return month_of(self.day)

    @cached_property
    def whole_month(self) -> int:
        """The last month that had ended."""
        return self.month if self.day == month_end(self.month) else self.month - 1

    def curve(self, source: str, targets: Sequence[str] | None = None) -> KnownCurve:
        """Month-end curves, for these targets or the default ones."""
        return KnownCurve(self.datasets.curve(source, targets), self.whole_month)

    def close(self, source: str) -> Input[Close]:
        """One day's whole curve: this day's, or at a month end that month's close."""
        return self.datasets.closes(source).known_on(self.day)

    def macro(self, pinned: int | None = None) -> KnownMacro:
        """The newest FRED-MD vintage that had been published, or one that a study pins whatever its date."""
        fred_md = self.datasets.fred_md
        vintage = known_vintage(fred_md.vintages, self.whole_month) if pinned is None else pinned
        return KnownMacro(fred_md, vintage, self.whole_month)

    @property
    def economy(self) -> KnownEconomy:
        """Monthly averages, GDP, recession dates and daily rates."""
        return KnownEconomy(self.datasets.economy, self.whole_month, self.day)

    def has_indicator(self, name: str) -> bool:
        return self.datasets.indicators.n_published(self.day, name) > 0

    def indicator(self, name: str, first_month: int) -> Input[Indicator]:
        """A survey, a policy rate or a user's own series, with a row for each month from ``first_month``."""
        return self.datasets.indicators.known_on(self.day, name, first_month)


def month_ends(datasets: Datasets, months: Iterable[int], as_of: int | None) -> list[Snapshot]:
    """The origins of a run: the ends of these months, but for those that ``as_of`` hides."""
    return [Snapshot(datasets, month_end(month)) for month in months if as_of is None or month <= as_of]
