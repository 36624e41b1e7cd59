"""What the warehouse holds, and what has arrived since: all that decides what is worth downloading."""

import hashlib
from dataclasses import dataclass, field
from datetime import date, timedelta

import numpy as np

from curvehouse.markets import US_CURVE
from curvehouse.sources.releases import Parameters, Quotes, Release, Vintage

_OVERLAP = timedelta(days=10)
"""A daily download goes back this far before the newest day held, for late corrections."""


@dataclass
class Holdings:
    today: date
    is_daily: bool = False
    """Whether to ask only for what may have changed in the last days."""
    quote_days: dict[float, set[date]] = field(default_factory=dict)
    """The days that have a Treasury par yield, by maturity in months."""
    last_days: dict[str, date] = field(default_factory=dict)
    """The newest day of each curve."""
    reaches: dict[tuple[str, str | float], date] = field(default_factory=dict)
    """The newest date in the warehouse, by source and by series, parameter or maturity in months."""
    vintages: set[str] = field(default_factory=set)
    """FRED-MD vintages, as YYYY-MM."""
    file_names: set[str] = field(default_factory=set)
    """Of the files in use; for a member of a zip, the zip's."""
    withdrawn_vintages: set[str] = field(default_factory=set)
    withdrawn_hashes: set[str] = field(default_factory=set)

    @property
    def last_quote_day(self) -> date | None:
        return max((max(days) for days in self.quote_days.values() if days), default=None)

    def daily_reach(self, source: str, part: str | float) -> date | None:
        """The newest date held, in a daily download. None means that the whole history is to be fetched."""
        return self.reaches.get((source, part)) if self.is_daily else None

    def start(self, parameter: str, source: str, part: str | float) -> str:
        """What to add to a daily series' address, to ask for its last days alone."""
        reach = self.daily_reach(source, part)
        return f"&{parameter}={reach - _OVERLAP}" if reach else ""

    def is_withdrawn(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() in self.withdrawn_hashes

    def _reach(self, curve: str, day: date) -> None:
        self.last_days[curve] = max(day, self.last_days.get(curve, day))

    def add(self, release: Release) -> None:
        if isinstance(release, Vintage):
            self.vintages.add(release.label)
        if isinstance(release, Parameters):
            self._reach(release.source, release.values.index[-1].date())
        if not isinstance(release, Quotes):
            return
        days = release.dates.astype("datetime64[D]")
        self._reach(release.source, days[-1].item())
        if release.source == US_CURVE:
            for months, yields in zip(release.maturity_months, release.yield_pct.T, strict=True):
                self.quote_days.setdefault(float(months), set()).update(days[np.isfinite(yields)].tolist())
