"""Run a plan's missing fits, here or on workers, and checkpoint each as it ends."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait

from curvehouse.store.checkpoints import Checkpoints
from curvehouse.store.connections import Connection
from curvehouse.store.results import CostKey, Fit, store_costs, stored_costs, stored_fingerprints, write_outputs
from curvehouse_flows.engine.costs import Costs, count_kinds
from curvehouse_flows.engine.progress import progress
from curvehouse_flows.engine.tasks import Plan, Task, Timed
from curvehouse_flows.engine.workers import Workers, run_work
from curvehouse_flows.notes import note

Pending = list[tuple[Task, list[Fit]]]
"""One wave's tasks, each with its missing fits."""
_Ended = tuple[list[Fit], list[Timed]]

_WORTH_SENDING_SECONDS = 0.005
_QUEUED_PER_WORKER = 2
_WRITE_BATCH = 2000


def missing_work(plan: Plan, have: set[int]) -> list[Pending]:
    return [
        [(task, missing) for task in wave if (missing := [fit for fit in task.fits if fit.fingerprint not in have])]
        for wave in plan
    ]


def kinds_in(waves: list[Pending]) -> Counter[CostKey]:
    return count_kinds(fit for wave in waves for _, missing in wave for fit in missing)


class Runner:
    def __init__(self, connection: Connection, checkpoints: Checkpoints, workers: Workers) -> None:
        self._connection, self._checkpoints, self._workers = connection, checkpoints, workers
        self._stored, self._costs = stored_fingerprints(connection), Costs(stored_costs(connection))
        self.n_fitted = 0

    def run(self, title: str, plan: Plan) -> None:
        """Leave the output of every fit in ``plan`` in the warehouse."""
        waves = missing_work(plan, self._stored | self._checkpoints.fingerprints())
        left = kinds_in(waves)
        if left:
            note(f"{title}: {left.total():,} new fits")
        with progress(title, left.total(), lambda: self._costs.estimate(left)) as advance:
            for wave, work in zip(plan, waves, strict=True):
                for fits, results in self._run_wave(work):
                    self._keep(fits, results)
                    left.subtract(count_kinds(fits))
                    advance(len(fits), sum(seconds for _, seconds in results))
                self._store(wave)
        store_costs(self._connection, self._costs.seconds)

    def _is_worth_sending(self, fits: list[Fit], whole_wave: Counter[CostKey]) -> bool:
        """Work that has never been timed is sent, since it may be slow."""
        if not self._workers.count:
            return False
        own = self._costs.estimate(count_kinds(fits))
        if own.n_untimed:
            return True
        if own.seconds < _WORTH_SENDING_SECONDS:
            return False
        wave = self._costs.estimate(whole_wave)
        return wave.n_untimed > 0 or wave.seconds >= self._workers.min_wave_seconds

    def _run_wave(self, work: Pending) -> Iterator[_Ended]:
        running: dict[Future[list[Timed]], list[Fit]] = {}

        def ended_until(limit: int) -> Iterator[_Ended]:
            while len(running) > limit:
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    yield running.pop(future), future.result()

        whole_wave = kinds_in([work])
        for task, missing in work:
            if self._is_worth_sending(missing, whole_wave):
                running[self._workers.submit(task.prepare(missing))] = missing
                yield from ended_until(_QUEUED_PER_WORKER * self._workers.count)
            else:
                yield missing, run_work(task.prepare(missing))
        yield from ended_until(0)

    def _keep(self, fits: list[Fit], results: list[Timed]) -> None:
        self._checkpoints.save((fit.fingerprint, output) for fit, (output, _) in zip(fits, results, strict=True))
        self.n_fitted += len(fits)
        timed = zip(fits, results, strict=True)
        self._costs.record((fit, seconds) for fit, (output, seconds) in timed if "reasons" not in output)

    def _store(self, wave: list[Task]) -> None:
        fits = [fit for task in wave for fit in task.fits if fit.fingerprint not in self._stored]
        fits.sort(key=lambda fit: (fit.model, fit.origin_month))
        new = list(dict.fromkeys(fit.fingerprint for fit in fits))
        for start in range(0, len(new), _WRITE_BATCH):
            batch = new[start : start + _WRITE_BATCH]
            write_outputs(self._connection, ((key, self._checkpoints.load(key)) for key in batch))
        self._stored.update(new)
