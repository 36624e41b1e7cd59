"""The five blocks of predictors, and the sixteen sets made from them.

F: eight factors at lags 0 to 12. X: every series at those lags. MARX: every series' moving averages over
1 to 12 months, which turn a penalty on coefficients into one on their changes from lag to lag. MAF: two
principal components of each series' own lags. Level: the untransformed series.
"""

from collections.abc import Mapping

import numpy as np

from curvehouse_models.arrays import Floats, lagged
from curvehouse_models.macro.cleaning import clean, signed

FEATURE_SETS = (
    "F", "F-X", "F-MARX", "F-MAF", "F-Level", "F-X-MARX", "F-X-MAF", "F-X-Level", "F-X-MARX-Level",
    "X", "MARX", "MAF", "X-MARX", "X-MAF", "X-Level", "X-MARX-Level",
)  # fmt: skip
LAGS = range(13)
_ORDERS = np.arange(1, 13)


def marx(x: Floats) -> Floats:
    """(T, N, 12) moving averages of ``x`` (T, N)."""
    return np.cumsum(lagged(x, range(len(_ORDERS))), axis=-1) / _ORDERS


def maf(x: Floats) -> Floats:
    """(T, N, 2) moving-average factors of a complete ``x`` (T, N); NaN until every lag exists."""
    lags = lagged(x, LAGS).transpose(1, 0, 2)
    centred = lags - lags[:, LAGS[-1] :].mean(axis=1, keepdims=True)
    complete = centred[:, LAGS[-1] :]
    loadings = signed(np.linalg.eigh(complete.transpose(0, 2, 1) @ complete)[1][..., :-3:-1])
    return np.asarray((centred @ loadings).transpose(1, 0, 2))


def _without_gaps(levels: Floats) -> Floats:
    """Carry a ragged edge forward. A series with an earlier gap is NaN, and so costs its column, not rows."""
    last = np.maximum.accumulate(np.where(np.isfinite(levels), np.arange(len(levels))[:, None], 0))
    return np.take_along_axis(levels, last, axis=0)


class Blocks:
    """One origin's predictors. The panel is cleaned once, and each block is built when first asked for."""

    def __init__(
        self, names: tuple[str, ...], x: Floats, levels: Floats, observed: Mapping[str, Floats] | None = None
    ) -> None:
        """``observed`` may hold dbt's X and MARX blocks, which stand for every series that cleaning left alone."""
        self.panel = clean(x)
        self._names = [name for name, is_kept in zip(names, self.panel.kept, strict=True) if is_kept]
        self._is_changed = (x[:, self.panel.kept] != self.panel.values).any(axis=0)
        self._levels, self._observed = levels[:, self.panel.kept], observed or {}
        self._built: dict[str, tuple[list[str], Floats]] = {}

    def _build(self, name: str) -> tuple[list[str], Floats]:
        values, series = self.panel.values, self._names
        if name == "F":
            series = [f"factor {i + 1}" for i in range(self.panel.factors.shape[1])]
            block = lagged(self.panel.factors, LAGS)
        elif name == "Level":
            block = _without_gaps(self._levels)[..., None]
        elif name in self._observed:
            block = self._observed[name][:, self.panel.kept]
            block[:, self._is_changed] = _transform(name, values[:, self._is_changed])
        else:
            block = _transform(name, values)
        labels, flat = np.repeat(series, block.shape[2]), block.reshape(len(block), -1)
        flat[: LAGS[-1]] = np.nan
        usable = np.isfinite(flat[LAGS[-1] :]).all(axis=0)
        return labels[usable].tolist(), flat[:, usable]

    def columns(self, feature_set: str) -> tuple[list[str], Floats]:
        """Each column's series, and the columns (T, P), whose first 12 rows are NaN."""
        names = feature_set.split("-")
        self._built |= {name: self._build(name) for name in names if name not in self._built}
        blocks = [self._built[name] for name in names]
        return [label for labels, _ in blocks for label in labels], np.hstack([values for _, values in blocks])


def _transform(name: str, x: Floats) -> Floats:
    return {"X": lambda values: lagged(values, LAGS), "MARX": marx, "MAF": maf}[name](x)


def own_columns(feature_set: str, change: Floats, level: Floats) -> Floats:
    """What a target adds to a set: lags of its one-month ``change`` (T,), and its own MARX, MAF or level."""
    blocks = feature_set.split("-")
    parts = [_transform(name, change[:, None]) for name in ("X", "MARX", "MAF") if name == "X" or name in blocks]
    if "Level" in blocks:
        parts.append(_without_gaps(level[:, None]))
    return np.hstack([part.reshape(len(change), -1) for part in parts])
