"""The paths from one day's close, and the one row that stores all that is needed to draw them again."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np

from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.curves.targets import maturities_of, with_spreads
from curvehouse_models.latest.close import BASES, Close, Pricer
from curvehouse_models.paths.joint import Joint

_N_BATCHES = 40


@dataclass(frozen=True)
class Paths:
    """Arrays end with M month ends and K key maturities, or with the pricer's targets."""

    pricer: Pricer
    joint: Joint
    seed: int

    @property
    def as_of(self) -> date:
        return self.pricer.close.day

    @property
    def months(self) -> Ints:
        """(M,), counted from 1970-01. A close that ends its month leaves that month out."""
        first = np.datetime64(self.as_of, "M").astype(int) + (0 if self.pricer.close.share_left else 1)
        return np.asarray(first + np.arange(len(self.joint.forecasts)))

    @property
    def maturities(self) -> list[int]:
        return self.pricer.maturities

    @cached_property
    def latest_zero(self) -> Floats:
        return self.pricer.latest("zero")[: len(self.maturities)]

    @cached_property
    def errors(self) -> Floats:
        return self.joint.errors(seed=self.seed)

    @cached_property
    def zero(self) -> Floats:
        """The draws (paths, M, K)."""
        return self.joint.yields(self.errors)

    def targets(self, zero: Floats, basis: str) -> Floats:
        """Every target (..., targets) on curves with these key zero yields (..., K)."""
        return self.pricer.moved(zero - self.latest_zero, basis)

    def to_row(self) -> dict[str, Any]:
        """As results.path_distributions has it."""
        close, joint = self.pricer.close, self.joint
        return {
            "as_of_date": close.day,
            "share_left": close.share_left,
            "coupons_per_year": close.coupons_per_year,
            "zero_pct": close.zero_pct.tolist(),
            "quotes_pct": [float(close.par_quotes.get(months, np.nan)) for months in self.maturities],
            "targets": list(self.pricer.targets),
            "seed": self.seed,
            "forecasts_pct": joint.forecasts.ravel().tolist(),
            "typical_errors_pct": joint.typical_error.ravel().tolist(),
            "rooms_pct": joint.room.ravel().tolist(),
            "correlations": joint.correlation[np.tril_indices_from(joint.correlation)].tolist(),
        }

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> "Paths":
        def floats(name: str) -> Floats:
            return np.array(row[name], dtype=float)

        targets, quotes = tuple(row["targets"]), floats("quotes_pct")
        maturities = maturities_of(targets).values()
        quoted = {months: quote for months, quote in zip(maturities, quotes, strict=True) if np.isfinite(quote)}
        close = Close(row["as_of_date"], row["share_left"], floats("zero_pct"), row["coupons_per_year"], quoted)
        forecasts, typical_error, room = (
            floats(name).reshape(-1, len(quotes)) for name in ("forecasts_pct", "typical_errors_pct", "rooms_pct")
        )
        lower = np.zeros((forecasts.size, forecasts.size))
        lower[np.tril_indices_from(lower)] = floats("correlations")
        return cls(
            Pricer(close, targets), Joint(forecasts, typical_error, room, lower + np.tril(lower, -1).T), row["seed"]
        )

    def in_tenths_of_bp(self) -> dict[str, Ints]:
        """By basis, the draws (paths, M, targets) as whole numbers, in which slopes are exact differences."""
        n_yields = len(self.maturities)

        def draws(basis: str) -> Ints:
            # A few paths at a time stay in the processor's cache, which halves the time.
            targets = np.concatenate([self.targets(some, basis) for some in np.array_split(self.zero, _N_BATCHES)])
            return with_spreads(self.pricer.targets, np.round(1000 * targets[..., :n_yields])).astype(np.int32)

        return {basis: draws(basis) for basis in BASES}
