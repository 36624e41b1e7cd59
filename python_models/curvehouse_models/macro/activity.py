"""How fast the US economy is growing, from five monthly releases in one FRED-MD vintage.

Each release's change over a year is measured against its own history in that vintage, by the median and the
interquartile range, and clipped, so that a month like April 2020 counts as a bad month and no more. The signal is
the mean of the five. It is returned as parts that add up to it, so that a forecast can name the release.
"""

import numpy as np
import pandas as pd

from curvehouse_models.arrays import Floats

RELEASES = {
    "PAYEMS": "payrolls",
    "INDPRO": "industrial_production",
    "UNRATE": "unemployment",
    "CLAIMSx": "jobless_claims",
    "PERMIT": "building_permits",
}
"""FRED-MD's name for each release, and ours, in column order."""

_PUBLICATION_LAG_MONTHS = 2
_CHANGE_MONTHS = 12
_CARRY_MONTHS = 2
_NORMAL_INTERQUARTILE_RANGE = 1.35
_MAX_SCORE = 2.5


def activity(levels: Floats) -> Floats:
    """Each release's part (N, 5) of the signal that applies in each month; above zero is faster growth than usual.

    ``levels`` (N, 5) are one vintage's untransformed values, in the order of ``RELEASES``, on consecutive months
    that end at the origin's month, with NaN where there is no value. A month's signal rests on the data for two
    months before, the newest published at its end. A late release keeps its last reading for two months, and
    then counts as ordinary.
    """
    payrolls, production, unemployment, claims, permits = levels.T
    strength = pd.DataFrame(
        np.column_stack([np.log(payrolls), np.log(production), -unemployment, -np.log(claims), np.log(permits)])
    )
    growth = strength.diff(_CHANGE_MONTHS).shift(_PUBLICATION_LAG_MONTHS)
    low, median, high = growth.quantile([0.25, 0.5, 0.75]).to_numpy()
    spread = np.where(high > low, high - low, np.nan) / _NORMAL_INTERQUARTILE_RANGE
    scores = growth.sub(median).div(spread).clip(-_MAX_SCORE, _MAX_SCORE)
    parts: Floats = scores.ffill(limit=_CARRY_MONTHS).fillna(0).to_numpy(dtype=float) / len(RELEASES)
    return parts
