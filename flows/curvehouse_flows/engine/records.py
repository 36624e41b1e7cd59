"""The outputs of earlier fits, as inputs to later ones. They pass on what their own inputs depended on."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate

import numpy as np
import pandas as pd

from curvehouse.store.results import Fit
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.inputs import Input, Provenance, merged, union
from curvehouse_flows.engine.snapshots import Snapshot
from curvehouse_models.arrays import Floats
from curvehouse_models.walk_forward import Panel, digest


def _provenance(fit: Fit) -> Provenance:
    return Provenance(fit.known_on, fit.file_ids, fit.macro_vintage_month)


def of_fits(fits: Iterable[Fit], read: Callable[[], object]) -> Input[object]:
    """An input that ``read`` takes from the outputs of these fits."""
    fits = list(fits)
    return Input(digest([fit.fingerprint for fit in fits]), merged(map(_provenance, fits)), read)


def outputs_of(datasets: Datasets, table: str, fits: Sequence[Fit]) -> Input[object]:
    """The rows that these fits wrote to ``table``."""
    return of_fits(fits, lambda: datasets.outputs(table, fits))


class Record:
    """One track's outputs with a row a month, NaN where there is none. They are read once, when first needed."""

    def __init__(
        self, datasets: Datasets, fits: Sequence[Fit], table: str, columns: Sequence[str], targets: Sequence[str] = ()
    ) -> None:
        """With ``targets``, the one column is spread over them."""
        self._datasets, self.fits, self._table = datasets, fits, table
        self._columns, self._targets = list(columns), list(targets)
        self._months = [fit.origin_month for fit in fits]
        self._fingerprints = np.array([fit.fingerprint for fit in fits], dtype=np.int64)

    @cached_property
    def _so_far(self) -> list[Provenance]:
        """For each fit, that of all up to it; but the vintage is its own."""
        days = accumulate((fit.known_on for fit in self.fits), max)
        files = accumulate((fit.file_ids for fit in self.fits), union)
        return list(map(Provenance, days, files, (fit.macro_vintage_month for fit in self.fits)))

    @cached_property
    def _panel(self) -> Panel:
        stored = self._datasets.outputs(self._table, self.fits)
        first, last = (self._months[0], self._months[-1]) if self._months else (0, -1)
        values = np.full((last + 1 - first, len(self._targets or self._columns)), np.nan)
        rows = stored["origin_month"] - first
        if self._targets:
            values[rows, pd.Index(self._targets).get_indexer(pd.Index(stored["target"]))] = stored[self._columns[0]]
        else:
            values[rows] = stored[self._columns].to_numpy(dtype=float)
        return Panel(first, (), values)

    def since(self, first_month: int, snapshot: Snapshot) -> Input[Floats]:
        """The rows from ``first_month`` to the snapshot's own."""
        start, stop = bisect_left(self._months, first_month), bisect_right(self._months, snapshot.month)
        return Input(
            digest(first_month, self._fingerprints[start:stop]),
            self._so_far[stop - 1] if stop > start else Provenance(),
            lambda: self._panel.between(first_month, snapshot.month),
        )
