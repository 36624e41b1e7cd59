"""What the warehouse holds, and what has arrived since: all that decides what is worth downloading."""

import hashlib
from dataclasses import dataclass, field
from datetime import date

import numpy as np

from curvehouse.sources.releases import Quotes, Release, Vintage


@dataclass
class Holdings:
    today: date
    quote_days: dict[float, set[date]] = field(default_factory=dict)
    """The days that have a Treasury par yield, by maturity in months."""
    vintages: set[str] = field(default_factory=set)
    """FRED-MD vintages, as YYYY-MM."""
    file_names: set[str] = field(default_factory=set)
    """Of the files in use; for a member of a zip, the zip's."""
    withdrawn_vintages: set[str] = field(default_factory=set)
    withdrawn_hashes: set[str] = field(default_factory=set)

    @property
    def last_quote_day(self) -> date | None:
        return max((max(days) for days in self.quote_days.values() if days), default=None)

    def is_withdrawn(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() in self.withdrawn_hashes

    def add(self, release: Release) -> None:
        if isinstance(release, Vintage):
            self.vintages.add(release.label)
        elif isinstance(release, Quotes) and release.source == "treasury":
            days = release.dates.astype("datetime64[D]")
            for months, yields in zip(release.maturity_months, release.yield_pct.T, strict=True):
                self.quote_days.setdefault(float(months), set()).update(days[np.isfinite(yields)].tolist())
