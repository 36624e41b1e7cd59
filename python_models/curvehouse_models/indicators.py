"""A survey, a policy rate or a user's own series, as far as it had been published at an origin."""

from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from curvehouse_models.arrays import Floats
from curvehouse_models.walk_forward import month_of

Days = NDArray[np.datetime64]


@dataclass(frozen=True)
class Indicator:
    latest: Floats
    """(T,): for each month of the window, the newest observation published by its end, as it stood then."""
    dates: Days
    """(n,): the date of every observation published by the origin, oldest first."""
    values: Floats
    """(n,): their values, with the revisions published by the origin."""


def as_known(known_dates: Days, dates: Days, values: Floats, first_month: int, day: date) -> Indicator:
    """From every release up to ``day``, in order of publication and then of observation."""
    # A release is the newest figure when it comes out, unless it revises an observation before the last.
    is_newest = dates == np.maximum.accumulate(dates)
    month_ends = (np.arange(first_month, month_of(day) + 1) + 1).astype("datetime64[M]").astype("datetime64[D]") - 1
    n_published = np.searchsorted(known_dates[is_newest], month_ends, side="right")
    latest = np.append(np.nan, values[is_newest])[n_published]
    observed, last_release = np.unique(dates[::-1], return_index=True)
    return Indicator(latest, observed, values[::-1][last_release])
