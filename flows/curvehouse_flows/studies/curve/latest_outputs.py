"""A forecast from a day's close, as rows of the results tables."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from curvehouse.store.results import Output
from curvehouse_models.arrays import Floats
from curvehouse_models.evaluation.ranges import COVERAGES
from curvehouse_models.indicators import Indicator
from curvehouse_models.latest.close import BASES
from curvehouse_models.latest.forecast import Latest, Past
from curvehouse_models.latest.policy import funds_paths
from curvehouse_models.macro.activity import RELEASES
from curvehouse_models.walk_forward import NoForecast


def _levels(latest: Latest, coverages: Sequence[float], basis: str) -> dict[str, Floats]:
    forecasts, ranges = latest.forecasts(basis), latest.ranges(basis)
    columns = {
        "latest_pct": np.broadcast_to(latest.pricer.latest(basis), forecasts.shape),
        "forecast_pct": forecasts,
        "forward_pct": latest.forwards(basis),
    }
    for coverage in coverages:
        below, above = ranges.distances(coverage)
        columns[f"lower_{100 * coverage:.0f}_pct"] = forecasts - below
        columns[f"upper_{100 * coverage:.0f}_pct"] = forecasts + above
    return columns


def _levels_and_drivers(latest: Latest, basis: str) -> dict[str, Floats]:
    drivers = latest.drivers(basis)
    drivers["economy"] = np.sum([drivers[release] for release in RELEASES.values()], axis=0)
    parts = {f"{name}_pct": drivers[name] for name in ("risk_premium", "momentum", "economy", "lower_bound")}
    return _levels(latest, COVERAGES, basis) | parts


def _rows(latest: Latest, published: Sequence[str], in_basis: Callable[[str], dict[str, Floats]]) -> dict[str, Any]:
    """A row for each basis, published target and horizon, from columns (horizons, targets)."""
    targets = [target for target in latest.pricer.targets if target in published]
    positions = [latest.pricer.targets.index(target) for target in targets]
    horizons, columns = range(1, len(latest.months_ahead) + 1), [in_basis(basis) for basis in BASES]
    return {
        "basis": [basis for basis in BASES for _ in targets for _ in horizons],
        "target": [target for _ in BASES for target in targets for _ in horizons],
        "horizon_months": [*horizons] * len(BASES) * len(targets),
        **{name: np.ravel([own[name].T[positions] for own in columns]).tolist() for name in columns[0]},
    }


def backtest(latest: Latest, published: Sequence[str]) -> Output:
    return {"close_backtests": _rows(latest, published, partial(_levels, latest, [0.8]))}


def whole(latest: Latest, published: Sequence[str]) -> Output:
    rows, close = _rows(latest, published, partial(_levels_and_drivers, latest)), latest.pricer.close
    count = len(rows["target"])
    return {
        "close_forecasts": rows | {"as_of_date": [close.day] * count, "is_month_end": [not close.share_left] * count}
    }


def policy_path(latest: Latest, past: Past, funds: Indicator | None, survey: Sequence[Indicator | None]) -> Output:
    """No rows where the funds rate is absent, too old or too short. The outlook goes on without them."""
    if funds is None:
        return {}
    try:
        paths = funds_paths(latest, past, funds, survey)
    except NoForecast:
        return {}
    count = len(paths.priced_pct)
    return {
        "policy_paths": {
            "horizon_months": list(range(1, count + 1)),
            "funds_pct": [paths.funds_pct] * count,
            "gap_pct": [paths.gap_pct] * count,
            "priced_pct": paths.priced_pct.tolist(),
            "forecast_pct": paths.forecast_pct.tolist(),
            "survey_pct": paths.survey_pct.tolist(),
            "survey_quarter": [paths.survey_quarter] * count,
        }
    }
