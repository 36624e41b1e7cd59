"""The units of a plan.

A fingerprint is a digest of a fit's inputs, settings and model version. Where one fit feeds another, the
later fingerprint takes in the earlier one and not its output, so a whole plan is known before any work is.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from curvehouse.store.results import Fit, Output

Timed = tuple[Output, float]
"""A fit's output, and the seconds that it took."""
Work = Callable[[], list[Timed]]
"""Picklable, and free of the database. Returns a result for each fit that it was prepared for."""


@dataclass(frozen=True)
class Task:
    """Fits that share their inputs. The walk makes these."""

    fits: Sequence[Fit]
    prepare: Callable[[list[Fit]], Work]
    """Reads the inputs for those of ``fits`` that are missing. Earlier waves are stored by then."""


Plan = list[list[Task]]
"""Waves, run in order. The tasks of one wave are independent."""


@dataclass(frozen=True)
class Scope:
    """The part of a study that one run covers."""

    models: tuple[str, ...]
    horizons: tuple[int, ...]
    as_of: int | None = None


def fits_of(plan: Plan) -> list[Fit]:
    return [fit for wave in plan for task in wave for fit in task.fits]


def side_by_side(plans: Iterable[Plan]) -> Plan:
    return [[task for wave in waves for task in wave] for waves in zip_longest(*plans, fillvalue=[])]


def table(columns: str, rows: Sequence[Sequence[object]]) -> dict[str, list[object]]:
    """Rows as the columns of an output. Names are separated by spaces."""
    return {name: [row[i] for row in rows] for i, name in enumerate(columns.split())}


def no_output(reason: object) -> Output:
    return {"reasons": {"reason": [str(reason)]}}
