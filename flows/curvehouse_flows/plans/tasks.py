"""The units of a plan.

A fingerprint is a digest of a fit's inputs, settings and model version. Where one fit feeds another, the
later fingerprint takes in the earlier one and not its output, so a whole plan is known before any work is.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import ParamSpec

from curvehouse.store.results import Fit, Output
from curvehouse_models.walk_forward import NoForecast, digest

Work = Callable[[], list[Output]]
"""Picklable, and free of the database. Returns an output for each fit that it was prepared for."""


@dataclass(frozen=True)
class Task:
    """Fits that share their inputs."""

    fits: Sequence[Fit]
    prepare: Callable[[list[Fit]], Work]
    """Gathers the inputs for those of ``fits`` that are missing. May read the outputs of earlier waves."""
    seconds_per_fit: float
    """A rough cost on one core, for progress and estimates."""


Plan = list[list[Task]]
"""Waves, run in order. The tasks of one wave are independent."""


@dataclass(frozen=True)
class Scope:
    """The part of a study that one run covers."""

    models: tuple[str, ...]
    horizons: tuple[int, ...]
    as_of: int | None = None

    def sees(self, month: int) -> bool:
        return self.as_of is None or month <= self.as_of


def fits_of(plan: Plan) -> list[Fit]:
    return [fit for wave in plan for task in wave for fit in task.fits]


def side_by_side(plans: Iterable[Plan]) -> Plan:
    return [[task for wave in waves for task in wave] for waves in zip_longest(*plans, fillvalue=[])]


def version_label(version: int, *settings: object) -> str:
    return f"{version}-{digest(*settings) % 16**8:08x}"


def table(columns: str, rows: Sequence[Sequence[object]]) -> dict[str, list[object]]:
    """Rows as the columns of an output. Names are separated by spaces."""
    return {name: [row[i] for row in rows] for i, name in enumerate(columns.split())}


def reason(text: object) -> Output:
    return {"reasons": {"reason": [str(text)]}}


def reasons(text: str, count: int) -> list[Output]:
    return [reason(text)] * count


_P = ParamSpec("_P")


def or_reason(fit: Callable[_P, Output], *args: _P.args, **kwargs: _P.kwargs) -> Output:
    """The fit's output, or the reason why there is none."""
    try:
        return fit(*args, **kwargs)
    except NoForecast as error:
        return reason(error)
