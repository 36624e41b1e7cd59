"""The path of the federal funds rate, read from a Treasury curve, from its forecast and from the survey.

A 3-month yield is about the average funds rate over its life, less a gap. So each is placed at the middle of its
three months, with the gap added, on a line that starts from today's funds rate. A bootstrapped curve wobbles between
its quotes, so the line is then averaged over a window that widens with the horizon. Everything is in percent.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.indicators import Indicator
from curvehouse_models.latest.forecast import Latest, Past
from curvehouse_models.walk_forward import NoForecast, month_of

VERSION = 1
BILL_MONTHS = 3

_LEVEL_WEEKDAYS = 3
_MAX_RATE_AGE = np.timedelta64(14, "D")
_GAP_MONTHS = 24
_MIN_GAP_MONTHS = 6
_WINDOW_SHARE_OF_HORIZON = 0.5
_MAX_HALF_WINDOW_MONTHS = 3.0
_WINDOW = np.linspace(-1, 1, 25)
_BILL_DAYS = 91
_MAX_SURVEY_AGE_MONTHS = 8


def funds_level(funds: Indicator, day: np.datetime64) -> float:
    """The median of the last three weekdays published, which ignores a one-day spike at a month's end."""
    rates = funds.values[np.is_busday(funds.dates)][-_LEVEL_WEEKDAYS:]
    if not len(rates) or day - funds.dates[-1] > _MAX_RATE_AGE:
        raise NoForecast(f"the daily funds rate stops on {funds.dates[-1]}")
    return float(np.median(rates))


def bill_gap(funds: Indicator, bills_pct: Floats, month: int) -> float:
    """By how much the funds rate over a bill's life has exceeded its yield: the median of the last two years.

    ``bills_pct`` are the 3-month zero yields at consecutive month ends, up to that of ``month``, which has ended.
    """
    months = funds.dates.astype("datetime64[M]").astype(np.int64)
    gaps = []
    for age, bill in list(enumerate(bills_pct[::-1]))[BILL_MONTHS : BILL_MONTHS + _GAP_MONTHS]:
        start, stop = np.searchsorted(months, [month - age + 1, month - age + 1 + BILL_MONTHS])
        if stop > start and np.isfinite(bill):
            gaps.append(funds.values[start:stop].mean() - bill)
    if len(gaps) < _MIN_GAP_MONTHS:
        raise NoForecast(f"fewer than {_MIN_GAP_MONTHS} months have both a 3-month yield and the funds rate")
    return float(np.median(gaps))


def funds_path(months_ahead: Floats, bills_pct: Floats, *, bill_now_pct: float, funds_pct: float, gap: float) -> Floats:
    """The funds rate at these times (H,), from the 3-month zero yields that are priced or forecast for them."""
    times = np.concatenate([[0, BILL_MONTHS / 2], months_ahead + BILL_MONTHS / 2])
    rates = np.concatenate([[funds_pct, bill_now_pct + gap], bills_pct + gap])
    half_widths = np.minimum(_WINDOW_SHARE_OF_HORIZON * months_ahead, _MAX_HALF_WINDOW_MONTHS)
    return np.asarray(np.interp(months_ahead[:, None] + half_widths[:, None] * _WINDOW, times, rates).mean(axis=1))


def survey_path(quarters: Sequence[Indicator | None], target_months: Ints, *, gap: float) -> tuple[date | None, Floats]:
    """The newest survey's date, and its funds rate at these month ends. NaN where it does not reach.

    ``quarters`` are its forecasts of the average bill rate in its own quarter and in each that follows. Each is placed
    in the middle of its quarter, and the last holds to that quarter's end. A survey of three quarters ago is too old.
    """
    loaded = {ahead: own for ahead, own in enumerate(quarters) if own is not None}
    surveyed = max((own.dates[-1].item() for own in loaded.values()), default=None)
    if surveyed is None or target_months[0] - month_of(surveyed) > _MAX_SURVEY_AGE_MONTHS:
        return None, np.full(len(target_months), np.nan)
    answered = [ahead for ahead, own in loaded.items() if own.dates[-1].item() == surveyed]
    discounts = np.array([loaded[ahead].values[-1] for ahead in answered])
    bills = -100 * np.log(1 - discounts / 100 * _BILL_DAYS / 360) * 365 / _BILL_DAYS
    times = target_months + 1 - month_of(surveyed)
    path = np.interp(times, 3 * np.array(answered) + 1.5, bills + gap)
    return surveyed, np.where(times <= 3 * (answered[-1] + 1), path, np.nan)


@dataclass(frozen=True)
class FundsPaths:
    """Arrays have a value for each of a forecast's target months."""

    funds_pct: float
    gap_pct: float
    priced_pct: Floats
    forecast_pct: Floats
    survey_quarter: date | None
    survey_pct: Floats


def funds_paths(latest: Latest, past: Past, funds: Indicator, survey: Sequence[Indicator | None]) -> FundsPaths:
    if BILL_MONTHS not in latest.pricer.maturities:
        raise NoForecast("the curve has no 3-month yield")
    bill = latest.pricer.maturities.index(BILL_MONTHS)
    level = funds_level(funds, np.datetime64(latest.pricer.close.day))
    gap = bill_gap(funds, past.recent_curves[:, BILL_MONTHS - 1], past.month)
    now = float(latest.pricer.latest("zero")[bill])
    priced, forecast = (
        funds_path(latest.months_ahead, bills[:, bill], bill_now_pct=now, funds_pct=level, gap=gap)
        for bills in (latest.forwards("zero"), latest.forecasts("zero"))
    )
    return FundsPaths(level, gap, priced, forecast, *survey_path(survey, latest.target_months, gap=gap))
