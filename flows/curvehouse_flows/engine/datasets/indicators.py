"""Surveys, policy rates and users' own series. Every value, and every revision of one, has its day of publication."""

from datetime import date
from functools import cache

import numpy as np
import pandas as pd

from curvehouse.store import features
from curvehouse.store.connections import Connection
from curvehouse_flows.engine.inputs import Input, Provenance, unavailable
from curvehouse_models.indicators import Indicator, as_known
from curvehouse_models.walk_forward import digest


class Indicators:
    def __init__(self, connection: Connection) -> None:
        self._releases = cache(lambda name: features.indicator_releases(connection, name))

    def known_on(self, day: date, name: str, first_month: int) -> Input[Indicator]:
        releases: pd.DataFrame = self._releases(name)
        if releases.empty:
            return unavailable(f"the series {name!r} is not loaded")
        published = releases[releases["known_date"] <= pd.Timestamp(day)]
        if published.empty:
            return unavailable(f"nothing of the series {name!r} had been published")
        known_dates, dates = (
            published[column].to_numpy().astype("datetime64[D]") for column in ("known_date", "observation_date")
        )
        values = published["value"].to_numpy(dtype=np.float64)
        return Input(
            digest(first_month, known_dates, dates, values),
            Provenance(day, frozenset(published["file_id"].unique().tolist())),
            lambda: as_known(known_dates, dates, values, first_month, day),
        )
