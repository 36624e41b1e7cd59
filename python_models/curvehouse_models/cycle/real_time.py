"""The business-cycle paper's series, as they could have been put together at a past origin."""

import numpy as np

from curvehouse_models.arrays import Floats

MIN_MONTHS = 96


def monthly_series(
    first_month: int, gdp: tuple[Floats, Floats], spread: Floats, known_funds: Floats
) -> tuple[Floats, Floats, Floats]:
    """Real GDP, the spread and the funds rate, each with a row a month from ``first_month``.

    ``gdp`` is one vintage's quarters and values; the months between them are interpolated, and it ends early.
    ``known_funds`` holds each month's newest published average, the month before's, which stands in for the origin's.
    """
    quarters, values = gdp
    origin = first_month + len(spread) - 1
    monthly_gdp = np.interp(np.arange(first_month, min(quarters[-1], origin) + 1), quarters, values, left=np.nan)
    return monthly_gdp, spread, np.append(known_funds[1:], known_funds[-1])


def is_usable(series: tuple[Floats, Floats, Floats]) -> bool:
    return len(series[0]) >= MIN_MONTHS and bool(np.isfinite(np.concatenate(series)).all())
