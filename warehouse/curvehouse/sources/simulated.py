"""A simulated economy, written in the publishers' layouts.

The curve prices the policy rate: each month that rate moves by what the forwards implied, less a term premium.
The planted signal: activity, as published three months ago, pushes it too, and the curve does not see that coming.
A flat curve slows activity a year later. Vintages revise their newest months and have ragged edges.
"""

import zipfile
from pathlib import Path

import numpy as np
import pandas as pd

from curvehouse.sources.fred import PAR_TENORS
from curvehouse.sources.releases import Floats

# name: transformation code, loading on activity, loading on inflation, months of extra publication lag
_MACRO = {
    "RPI": (5, 0.6, 0.0, 0), "DPCERA3M086SBEA": (5, 0.6, 0.0, 0), "CMRMTSPLx": (5, 0.8, 0.0, 1),
    "RETAILx": (5, 0.7, 0.3, 0), "INDPRO": (5, 1.0, 0.0, 0), "IPMANSICS": (5, 1.0, 0.0, 0),
    "CUMFNS": (2, 0.9, 0.0, 0), "UNRATE": (2, -0.8, 0.0, 0), "CLAIMSx": (5, -0.5, 0.0, 0),
    "PAYEMS": (5, 1.2, 0.0, 0), "MANEMP": (5, 1.0, 0.0, 0), "HOUST": (4, 0.8, 0.0, 0),
    "PERMIT": (4, 0.8, 0.0, 0), "BUSINVx": (5, 0.3, 0.0, 1), "M2REAL": (5, 0.0, -0.4, 0),
    "NONREVSL": (5, 0.2, 0.0, 3), "EXJPUSx": (5, 0.0, 0.0, 0), "WPSFD49207": (6, 0.0, 0.8, 0),
    "CPIAUCSL": (6, 0.0, 1.0, 0), "PCEPI": (6, 0.0, 1.0, 0), "S&P 500": (5, 0.1, 0.0, 0),
    "S&P div yield": (2, 0.0, 0.0, 2),
}  # fmt: skip
_DECAY = 0.0609
"""A month. Nelson-Siegel forwards then start by rising at ``_DECAY * (long - short + curvature)``."""
_PREMIUM_PCT = 0.5
"""The part of that gap that the policy rate never closes."""
_MEETING_DAY = 15


def _economy(n_months: int, rng: np.random.Generator) -> Floats:
    """Monthly activity, inflation, short rate, long rate and curvature; shape (n_months, 5)."""
    state = np.tile([0.0, 0.0, 4.0, 5.5, -1.0], (n_months + 12, 1))
    for t in range(12, len(state)):
        activity, inflation, short, long, curvature = state[t - 1]
        state[t] = [0.3, 0.25, 0.1, 0.2, 0.3] * rng.standard_normal(5) + [
            0.9 * activity + 0.06 * (state[t - 12, 3] - state[t - 12, 2] - 1.5),
            0.95 * inflation,
            short + 0.16 * state[t - 4, 0] + _DECAY * (long - short + curvature - _PREMIUM_PCT),
            long + 0.02 * (5.5 - long),
            curvature + _DECAY * (-1 - curvature),
        ]
    return state[12:]


def _daily_yields(months: pd.DatetimeIndex, state: Floats, rng: np.random.Generator) -> pd.DataFrame:
    days = pd.bdate_range(months[0], months[-1] + pd.offsets.MonthEnd(0))
    month = (days.year - months[0].year) * 12 + days.month - months[0].month
    steps = pd.DataFrame(0.04 * rng.standard_normal((len(days), 3)))
    # Daily steps that add up to each month's change.
    by_month = steps.groupby(month)
    change = np.diff(state[:, 2:], axis=0, prepend=state[:1, 2:])[month]
    steps = steps - by_month.transform("mean") + change / by_month.transform("count")
    short, long, curvature = (state[0, 2:] + steps.cumsum().to_numpy()).T[:, :, None]
    decay = _DECAY * np.array(list(PAR_TENORS.values()))
    slope = (1 - np.exp(-decay)) / decay
    yields = long + (short - long) * slope + curvature * (slope - np.exp(-decay))
    frame = pd.DataFrame(yields + 0.005 * rng.standard_normal(yields.shape), days, list(PAR_TENORS))
    frame.loc[(days.month == 12) & (days.day == 25)] = np.nan
    return frame


def _funds_rate(one_month_yields: pd.Series) -> pd.Series:
    """For every calendar day. A monthly meeting sets it to the nearest quarter point, above zero."""
    daily = one_month_yields.asfreq("D").ffill()
    is_meeting = (pd.DatetimeIndex(daily.index).day == _MEETING_DAY) | (daily.index == daily.index[0])
    return ((4 * daily.where(is_meeting).ffill()).round() / 4).clip(lower=0.25)


def _macro_levels(state: Floats, rng: np.random.Generator) -> pd.DataFrame:
    levels = {}
    for name, (code, on_activity, on_inflation, _) in _MACRO.items():
        signal = on_activity * state[:, 0] + on_inflation * state[:, 1] + 0.4 * rng.standard_normal(len(state))
        if code == 2:
            levels[name] = 20 + 0.1 * signal.cumsum()
        else:
            levels[name] = 100 * np.exp(0.1 * signal if code == 4 else (0.002 + 0.003 * signal).cumsum())
    return pd.DataFrame(levels)


def _vintage(levels: pd.DataFrame, months: pd.DatetimeIndex, n_rows: int, errors: Floats) -> str:
    # A figure's error halves with each of its first three revisions, and is then gone.
    age = np.arange(n_rows)[::-1, None]
    panel = levels[:n_rows] * (1 + errors[:n_rows] * np.where(age < 4, 0.5**age, 0))
    panel = panel.mask(age < np.array([lag for *_, lag in _MACRO.values()]))
    panel.index = pd.Index([f"{month.month}/1/{month.year}" for month in months[:n_rows]])
    head = f"sasdate,{','.join(_MACRO)}\nTransform:,{','.join(str(code) for code, *_ in _MACRO.values())}\n"
    return head + panel.to_csv(header=False, float_format="%.4f", lineterminator="\n")


def write_economy(folder: Path, first: str, first_vintage: str, last: str, *, seed: int) -> None:
    """Write FRED series to the end of month ``last`` and ten days beyond, and FRED-MD vintages up to it."""
    rng = np.random.default_rng(seed)
    months = pd.date_range(first, pd.Timestamp(last) + pd.DateOffset(months=1), freq="MS")
    state = _economy(len(months), rng)
    daily = _daily_yields(months, state, rng).loc[: months[-1] + pd.Timedelta(days=9)]
    daily = daily.assign(DTB3=daily["DGS3MO"] * 0.975, T10Y2Y=daily["DGS10"].round(2) - daily["DGS2"].round(2))
    activity = pd.Series(state[:-1, 0], months[:-1])
    growth = (0.002 + 0.003 * activity).cumsum()
    funds = _funds_rate(daily["DGS1MO"])
    series = dict(daily.items()) | {
        "DFF": funds,
        "FEDFUNDS": funds.resample("MS").mean().iloc[:-1],
        "UMCSENT": 85 + 8 * activity + 3 * rng.standard_normal(len(activity)),
        "GDPC1": (10_000 * growth.map(np.exp)).resample("QS").mean().iloc[:-1],
        "USREC": (activity.rolling(5, min_periods=1).mean() < -0.7).astype(int),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, values in series.items():
        values.rename(str(name)).to_csv(folder / f"{name}.csv", index_label="observation_date", float_format="%.2f")

    levels = _macro_levels(state, rng)
    errors = 0.001 * rng.standard_normal(levels.shape)
    with zipfile.ZipFile(folder / "simulated_fred-md.zip", "w") as archive:
        for n_rows in range(months.searchsorted(pd.Timestamp(first_vintage)), len(months) - 1):
            archive.writestr(f"{months[n_rows]:%Y-%m}.csv", _vintage(levels, months, n_rows, errors))
