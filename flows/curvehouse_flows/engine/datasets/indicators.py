"""Surveys, policy rates and users' own series. Every value, and every revision of one, has its day of publication."""

from datetime import date
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from curvehouse.store import features
from curvehouse.store.connections import Connection
from curvehouse_flows.engine.inputs import Input, Provenance, unavailable
from curvehouse_models.arrays import Floats, Ints
from curvehouse_models.indicators import Days, Indicator, as_known
from curvehouse_models.walk_forward import digest


class _Releases(NamedTuple):
    """In order of publication."""

    known_dates: Days
    dates: Days
    values: Floats
    file_ids: Ints


def _read(connection: Connection, name: str) -> _Releases:
    rows = features.indicator_releases(connection, name)
    known_dates, dates = (rows[own].to_numpy().astype("datetime64[D]") for own in ("known_date", "observation_date"))
    return _Releases(known_dates, dates, rows["value"].to_numpy(dtype=np.float64), rows["file_id"].to_numpy())


class Indicators:
    def __init__(self, connection: Connection) -> None:
        self._releases = cache(lambda name: _read(connection, name))

    def n_published(self, day: date, name: str) -> int:
        return int(np.searchsorted(self._releases(name).known_dates, np.datetime64(day), side="right"))

    def known_on(self, day: date, name: str, first_month: int) -> Input[Indicator]:
        if not len(self._releases(name).values):
            return unavailable(f"the series {name!r} is not loaded")
        if not (count := self.n_published(day, name)):
            return unavailable(f"nothing of the series {name!r} had been published")
        releases = self._releases(name)
        known_dates, dates, values = releases.known_dates[:count], releases.dates[:count], releases.values[:count]
        return Input(
            digest(first_month, known_dates, dates, values),
            Provenance(day, frozenset(pd.unique(releases.file_ids[:count]).tolist())),
            lambda: as_known(known_dates, dates, values, first_month, day),
        )
