"""Calendars, zero curves and faulty quotes over long tables, for the dbt Python models."""

from collections import defaultdict

import numpy as np
import pandas as pd

from curvehouse_models.curves.calendars import find_calendar, last_market_day
from curvehouse_models.curves.plausibility import Fault, Quotes, find_faults
from curvehouse_models.curves.zero import zero_yields


def calendar_months(months: pd.DataFrame, conventions: pd.DataFrame) -> pd.DataFrame:
    """The last market day of each source and month, on the source's calendar."""
    calendars = dict(zip(conventions["source"], map(find_calendar, conventions["calendar"]), strict=True))
    pairs = zip(months["source"], months["month"], strict=True)
    days = np.array([last_market_day(calendars[source], month.date()) for source, month in pairs], "datetime64[s]")
    return months.assign(last_market_day=days).astype({"source": "string"})


def zero_curves(quotes: pd.DataFrame) -> pd.DataFrame:
    """A zero yield for every whole month of maturity, from each source and month's closing quotes."""
    quotes = quotes.sort_values(["source", "month", "maturity_months"], ignore_index=True)
    tenors, values = quotes["maturity_months"].to_numpy(), quotes["yield_pct"].to_numpy()
    is_par, coupons_per_year = quotes["kind"].to_numpy() == "par", quotes["coupons_per_year"].to_numpy()
    days_alike = defaultdict(list)
    for day in quotes.groupby(["source", "month"]).indices.values():
        days_alike[is_par[day[0]], coupons_per_year[day[0]], tenors[day].tobytes()].append(day)

    rows, maturities, yields = [np.empty(0, int)], [np.empty(0, int)], [np.empty(0)]
    for (are_par, n_coupons, _), listed in days_alike.items():
        days = np.array(listed)
        months, zeros = zero_yields(tenors[days[0]], values[days], is_par=are_par, coupons_per_year=int(n_coupons))
        day, maturity = np.nonzero(np.isfinite(zeros))
        rows.append(days[day, 0])
        maturities.append(months[maturity])
        yields.append(zeros[day, maturity])
    curves = quotes[["source", "month", "quote_date"]].take(np.concatenate(rows))
    curves = curves.assign(maturity_months=np.concatenate(maturities), yield_pct=np.concatenate(yields))
    return curves.astype({"source": "string"})  # DuckDB cannot tell that an empty column of objects is text


def _source_faults(quotes: pd.DataFrame, days: pd.DataFrame, tenors: pd.DataFrame) -> pd.DataFrame:
    days, tenors = days.sort_values("quote_date"), tenors.sort_values("maturity_months")
    dates, months = days["quote_date"].to_numpy("datetime64[D]"), tenors["maturity_months"].to_numpy(float, copy=True)
    yields = np.full((len(dates), len(months)), np.nan)
    rows = np.searchsorted(dates, quotes["quote_date"].to_numpy("datetime64[D]"))
    yields[rows, np.searchsorted(months, quotes["maturity_months"])] = quotes["yield_pct"]
    faults, compared_with = find_faults(
        Quotes(
            weekdays=np.busday_count(np.datetime64("1900-01-01"), dates),
            tenors=months,
            yield_pct=yields,
            n_days_covered=np.searchsorted(dates, tenors["covered_date"].to_numpy("datetime64[D]"), side="right"),
            is_market_shut=days["is_market_shut"].to_numpy(bool, copy=True),
            is_accepted=days["is_accepted"].to_numpy(bool, copy=True),
        )
    )
    day, tenor = np.nonzero(faults)
    return pd.DataFrame(
        {
            "quote_date": dates[day],
            "maturity_months": months[tenor],
            "fault": np.array([fault.name.lower() for fault in Fault])[faults[day, tenor]],
            "trusted_date": np.where(compared_with[day] >= 0, dates[compared_with[day]], np.datetime64("NaT", "D")),
        }
    )


def quote_faults(quotes: pd.DataFrame, days: pd.DataFrame, tenors: pd.DataFrame) -> pd.DataFrame:
    """Every missing, implausible or stray quote, from features.daily_quotes, quoted_days and quoted_tenors."""
    found = [
        _source_faults(own, days[days["source"] == source], tenors[tenors["source"] == source]).assign(source=source)
        for source, own in quotes.groupby("source")
    ]
    types = {
        "source": "string",
        "quote_date": "datetime64[s]",
        "maturity_months": "float64",
        "fault": "string",
        "trusted_date": "datetime64[s]",
    }
    return (pd.concat(found) if found else pd.DataFrame(columns=list(types)))[list(types)].astype(types)
