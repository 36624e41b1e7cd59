"""Join what a workbook's sheets hold, such as a sheet for each year or for each series."""

import numpy as np
import pandas as pd

from curvehouse.sources.releases import Indicators, Parameters, Quotes, Release, Series
from curvehouse.sources.sheet import listed, refuse


def _joined(name: str, frames: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Sheets that disagree hold different things, and nothing says which of them is meant."""
    stacked = pd.concat(frames, names=["title", "date"])
    by_date = stacked.groupby("date")
    differs = (by_date.max() > by_date.min()).any(axis=1)
    if differs.any():
        day = differs.index[differs].min()
        titles = listed(repr(title) for title, frame in frames.items() if day in frame.index)
        cause = f"sheets {titles} have different values for {day:%Y-%m-%d}."
        raise refuse(name, f"{cause} Save the sheet that you mean as a file of its own.")
    return by_date.first().sort_index(axis=1).rename_axis(index=None)


def _join_indicators(name: str, by_title: dict[str, Indicators]) -> Indicators:
    first, *others = by_title.values()
    rows = pd.concat([release.rows for release in by_title.values()], ignore_index=True).drop_duplicates()
    has_one_period = all(other.period_months == first.period_months for other in others)
    if not has_one_period or rows.duplicated(["series", "observation_date", "known_date"]).any():
        cause = f"sheets {listed(map(repr, by_title))} hold different series."
        raise refuse(name, f"{cause} Save the sheet that you mean as a file of its own.")
    return Indicators(first.source, rows, first.period_months)


def _join(name: str, by_title: dict[str, Release]) -> Release:
    first, *others = by_title.values()
    if not others:
        return first
    if isinstance(first, Quotes):
        curves = {title: curve for title, curve in by_title.items() if isinstance(curve, Quotes)}
        pct = _joined(
            name, {title: pd.DataFrame(q.yield_pct, q.dates, q.maturity_months) for title, q in curves.items()}
        )
        dates = pct.index.to_numpy().astype("datetime64[D]")
        return Quotes(first.source, first.kind, dates, np.array(pct.columns, dtype=float), pct.to_numpy())
    if isinstance(first, Series):
        return Series(
            _joined(name, {title: release.values for title, release in by_title.items() if isinstance(release, Series)})
        )
    if isinstance(first, Parameters):
        frames = {title: found.values for title, found in by_title.items() if isinstance(found, Parameters)}
        return Parameters(first.source, _joined(name, frames))
    if isinstance(first, Indicators):
        return _join_indicators(
            name, {title: found for title, found in by_title.items() if isinstance(found, Indicators)}
        )
    raise refuse(name, f"sheets {listed(map(repr, by_title))} each hold vintages. Save each as a file of its own.")


def join_sheets(name: str, releases_by_title: dict[str, list[Release]]) -> list[Release]:
    """One release for each source."""
    by_source: dict[object, dict[str, Release]] = {}
    for title, releases in releases_by_title.items():
        for release in releases:
            source = type(release), getattr(release, "source", None)
            by_source.setdefault(source, {})[title] = release
    return [_join(name, by_title) for by_title in by_source.values()]
