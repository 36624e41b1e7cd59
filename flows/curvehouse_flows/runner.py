"""Run a plan's missing fits on local processes or a Dask cluster, checkpointing each as it ends."""

import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from joblib import Parallel, cpu_count, delayed
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from threadpoolctl import ThreadpoolController

from curvehouse.store.checkpoints import Checkpoints
from curvehouse.store.connections import Connection
from curvehouse.store.results import Fit, Output, stored_fingerprints, write_outputs
from curvehouse_flows.plans.tasks import Plan, Task, Work

Job = tuple[list[int], Work, float]
Done = tuple[list[int], list[Output], float]
Mapper = Callable[[Iterator[Job]], Iterator[Done]]
Pending = list[tuple[Task, list[Fit]]]
"""One wave's tasks, each with its missing fits."""
_WORTH_A_POOL_SECONDS = 3.0
_WRITE_BATCH = 2000


@cache
def _thread_pools() -> Any:
    import scipy.linalg  # noqa: F401  (its BLAS must be loaded to be limited)

    return ThreadpoolController()


def run_job(job: Job) -> Done:
    """With one BLAS thread, because the number of threads changes the last bits of a sum."""
    fingerprints, work, seconds = job
    with _thread_pools().limit(limits=1):
        return fingerprints, work(), seconds


def _exit_with(parent: int) -> None:
    """A worker whose refresh was killed would otherwise linger for minutes."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def local_processes(jobs: int | None) -> Mapper:
    # The pool replaces a worker whose memory has grown, and loses no work by it.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")

    def run(queue: Iterator[Job]) -> Iterator[Done]:
        pool = Parallel(
            jobs or cpu_count(),
            return_as="generator_unordered",
            batch_size=1,
            pre_dispatch="2*n_jobs",  # any more wait in a queue that loky trips over when it is interrupted
            max_nbytes=None,
            backend="loky",
            initializer=_exit_with,
            initargs=(os.getpid(),),
        )
        yield from pool(delayed(run_job)(job) for job in queue)

    return run


def missing_work(plan: Plan, have: set[int]) -> list[Pending]:
    return [
        [(task, missing) for task in wave if (missing := [fit for fit in task.fits if fit.fingerprint not in have])]
        for wave in plan
    ]


def size_of(waves: list[Pending]) -> tuple[int, float]:
    """The number of fits, and their estimated seconds on one core."""
    work = [(len(missing), task.seconds_per_fit) for wave in waves for task, missing in wave]
    return sum(count for count, _ in work), sum(count * seconds for count, seconds in work)


@contextmanager
def _progress(title: str, total: float) -> Iterator[Callable[[float], None]]:
    """A bar on a terminal; in a log, a line every half minute."""
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar, started = progress.add_task(title, total=total), time.monotonic()
        reported = started

        def advance(seconds: float) -> None:
            nonlocal reported
            progress.advance(bar, seconds)
            if progress.disable and time.monotonic() - reported > 30:
                reported, share = time.monotonic(), progress.tasks[0].completed / total
                left = (reported - started) * (1 - share) / share
                print(f"  {title}: {share:.0%}, about {left / 60:.1f} min left", file=sys.stderr)

        yield advance


class Runner:
    def __init__(self, connection: Connection, checkpoints: Checkpoints, mapper: Mapper, *, is_local: bool) -> None:
        self._connection, self._checkpoints, self._mapper, self._is_local = connection, checkpoints, mapper, is_local
        self.stored = stored_fingerprints(connection)
        self.n_fitted = 0

    def run(self, title: str, plan: Plan) -> None:
        """Leave the output of every fit in ``plan`` in the warehouse."""
        waves = missing_work(plan, self.stored | self._checkpoints.fingerprints())
        count, seconds = size_of(waves)
        if count:
            print(f"  {title}: {count:,} new fits", file=sys.stderr)
        with _progress(title, seconds) as advance:
            for wave, work in zip(plan, waves, strict=True):
                queue = (
                    ([fit.fingerprint for fit in missing], task.prepare(missing), len(missing) * task.seconds_per_fit)
                    for task, missing in work
                )
                done = self._mapper(queue) if self._needs_workers(work) else map(run_job, queue)
                for fingerprints, outputs, cost in done:
                    self._checkpoints.save(zip(fingerprints, outputs, strict=True))
                    self.n_fitted += len(outputs)
                    advance(cost)
                self._store(wave)

    def _needs_workers(self, work: Pending) -> bool:
        if self._is_local:
            return len(work) > 1 and size_of([work])[1] >= _WORTH_A_POOL_SECONDS
        return bool(work)

    def _store(self, wave: list[Task]) -> None:
        fits = [fit for task in wave for fit in task.fits if fit.fingerprint not in self.stored]
        fits.sort(key=lambda fit: (fit.model, fit.origin_month))
        new = list(dict.fromkeys(fit.fingerprint for fit in fits))
        for start in range(0, len(new), _WRITE_BATCH):
            batch = new[start : start + _WRITE_BATCH]
            write_outputs(self._connection, ((key, self._checkpoints.load(key)) for key in batch))
        self.stored.update(new)
