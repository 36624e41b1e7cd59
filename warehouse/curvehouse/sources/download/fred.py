"""FRED: the par yields, and the series behind the recession probability and the studies."""

from collections.abc import Collection, Iterator
from datetime import date

import numpy as np

from curvehouse.markets import US_CURVE
from curvehouse.sources.download.client import Client, DownloadError
from curvehouse.sources.download.holdings import Holdings
from curvehouse.sources.download.publisher import Link, Publisher
from curvehouse.sources.download.treasury import shortfall
from curvehouse.sources.fred import PAR_TENORS, PERIOD_MONTHS, SERIES, URL

_RECESSION_SERIES = ("DTB3", "FEDFUNDS", "USREC")


def _is_due(reach: date | None, period_months: int, today: date) -> bool:
    """Whether the period after the newest one held has ended. Periods are dated by their first days."""
    return reach is None or bool(np.datetime64(today, "M") >= np.datetime64(reach, "M") + 2 * period_months)


class Fred(Publisher):
    name = "fred"
    title = "FRED"
    curve = US_CURVE
    default_url = URL

    def links(self, url: str, client: Client, holdings: Holdings) -> Iterator[Link]:
        """Every series, whole, so that revisions show. A daily download takes only what may be new."""
        for series in SERIES:
            source, part = (US_CURVE, PAR_TENORS[series]) if series in PAR_TENORS else ("fred", series)
            if series not in PERIOD_MONTHS:
                yield Link(f"{series}.csv", f"{url}?id={series}{holdings.start('cosd', source, part)}")
            elif _is_due(holdings.daily_reach(source, part), PERIOD_MONTHS[series], holdings.today):
                yield Link(f"{series}.csv", f"{url}?id={series}")

    def accept(self, name: str, data: bytes, holdings: Holdings) -> None:
        series = name.removesuffix(".csv")
        header = data.partition(b"\n")[0].strip().split(b",")
        if series.encode() not in header:
            raise DownloadError(f"FRED's answer for {series} does not hold that series.")
        super().accept(name, data, holdings)

    def loss(self, failed: Collection[str], holdings: Holdings) -> str | None:
        series = {name.removesuffix(".csv") for name in failed}
        losses = []
        if series.intersection(PAR_TENORS) and (lacking := shortfall(holdings)):
            losses.append(lacking)
        if stale := sorted(series.intersection(_RECESSION_SERIES)):
            losses.append(f"The recession probability uses the {', '.join(stale)} loaded before, or is left out.")
        return " ".join(losses) or None
