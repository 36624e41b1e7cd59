"""The one walk over origins. Every fit of every study is made here, from the inputs that it will be handed."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

from curvehouse.store.results import Fit, Output
from curvehouse_flows.engine.inputs import merged
from curvehouse_flows.engine.methods import Inputs, Track
from curvehouse_flows.engine.snapshots import Snapshot
from curvehouse_flows.engine.tasks import Plan, Task, Timed, Work, no_output
from curvehouse_models.walk_forward import NoForecast, digest

Choose = Callable[[Snapshot], Inputs]
"""Picks a method's inputs from what was known at an origin."""
_Call = tuple[Callable[..., Output], dict[str, Any]]


@dataclass(frozen=True)
class Walked:
    tasks: list[Task]
    fits: list[list[Fit]]
    """For each track, its fits in the order of the origins."""


def _fits(snapshot: Snapshot, tracks: Sequence[Track], inputs: Inputs) -> list[Fit]:
    handed = digest(snapshot.day, [(name, part.digest) for name, part in inputs.items()])
    shared = merged(part.provenance for part in inputs.values())
    fits = []
    for track in tracks:
        known_on, file_ids, vintage = merged([shared, track.provenance]) if track.inputs else shared
        fits.append(
            Fit(
                step=track.method.step,
                model=track.method.model,
                variant=track.variant,
                horizon_months=track.horizon_months,
                origin_month=snapshot.month,
                # Both are hashes already, so exclusive or combines them as well as a third would.
                fingerprint=handed ^ track.digest,
                model_version=track.method.label,
                macro_vintage_month=vintage,
                is_real_time=known_on <= snapshot.day,
                known_on=known_on,
                file_ids=file_ids,
            )
        )
    return fits


def _read(inputs: Inputs) -> dict[str, Any]:
    return {name: part.read() for name, part in inputs.items()}


def _without_output(reason: str, count: int) -> list[Timed]:
    return [(no_output(reason), 0.0)] * count


def _run_calls(calls: list[_Call], shared: dict[str, Any]) -> list[Timed]:
    results = []
    for work, own in calls:
        started = time.perf_counter()
        try:
            output = work(**shared, **own)
        except NoForecast as error:
            output = no_output(error)
        results.append((output, time.perf_counter() - started))
    return results


def _prepare(tracks: Sequence[Track], fits: list[Fit], inputs: Inputs, missing: list[Fit]) -> Work:
    by_fingerprint = {fit.fingerprint: track for fit, track in zip(fits, tracks, strict=True)}
    wanted = [by_fingerprint[fit.fingerprint] for fit in missing]
    try:
        return partial(_run_calls, [(track.work, _read(track.inputs)) for track in wanted], _read(inputs))
    except NoForecast as error:
        return partial(_without_output, str(error), len(missing))


def walk(snapshots: Sequence[Snapshot], tracks: Sequence[Track], choose: Choose) -> Walked:
    """A task for each origin, which reads its inputs once and runs every track on them."""
    tasks = []
    for snapshot in snapshots if tracks else ():
        inputs = choose(snapshot)
        fits = _fits(snapshot, tracks, inputs)
        tasks.append(Task(fits, partial(_prepare, tracks, fits, inputs)))
    return Walked(tasks, [[task.fits[position] for task in tasks] for position in range(len(tracks))])


def _run_batch(work: Callable[..., list[Output]], months: list[int], values: dict[str, Any]) -> list[Timed]:
    started = time.perf_counter()
    try:
        outputs = work(months, **values)
    except NoForecast as error:
        outputs = [no_output(error)] * len(months)
    seconds = (time.perf_counter() - started) / len(months)
    return [(output, seconds) for output in outputs]


def _walk_in_batches(
    snapshots: Sequence[Snapshot], track: Track, choose: Choose, state_table: str | None
) -> tuple[list[Fit], Callable[[list[Fit]], Work]]:
    """Each fit has its own origin's inputs in its fingerprint, and a batch is handed those of its last."""
    by_month = {snapshot.month: snapshot for snapshot in snapshots}
    fits = [_fits(snapshot, [track], choose(snapshot))[0] for snapshot in snapshots]

    def prepare(missing: list[Fit]) -> Work:
        last = by_month[missing[-1].origin_month]
        values = _read(choose(last))
        if state_table:
            values["saved"] = last.datasets.outputs(state_table, fits[: fits.index(missing[0])][-1:])
        return partial(_run_batch, track.work, [fit.origin_month for fit in missing], values)

    return fits, prepare


def walk_at_once(snapshots: Sequence[Snapshot], track: Track, choose: Choose) -> Task:
    """For a filter, which gives every month's result in one pass over a history, each from the months up to it.

    The method is called with the months wanted and the last one's inputs, and returns an output for each.
    """
    return Task(*_walk_in_batches(snapshots, track, choose, None))


def walk_in_order(
    snapshots: Sequence[Snapshot], track: Track, choose: Choose, state_table: str
) -> tuple[Plan, list[Fit]]:
    """The same for a slow filter, with a wave for each year. Returns the plan and the fits.

    The method also gets ``saved``: the rows of ``state_table`` that the origin before the first one wanted has left.
    """
    fits, prepare = _walk_in_batches(snapshots, track, choose, state_table)
    years = groupby(fits, key=lambda fit: fit.origin_month // 12)
    return [[Task(list(own), prepare)] for _, own in years], fits
