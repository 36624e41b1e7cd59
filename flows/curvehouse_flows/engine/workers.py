"""Worker processes on this machine, and the one way that work is run anywhere."""

import gc
import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor
from threadpoolctl import ThreadpoolController

T = TypeVar("T")
_WORTH_A_POOL_SECONDS = 8.0
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


@dataclass(frozen=True)
class Workers:
    submit: Callable[[Callable[[], Any]], Future[Any]]
    count: int
    """None at all means that this process does everything."""
    min_wave_seconds: float
    """Less work than this is done here, sooner than workers could start."""


@cache
def _thread_pools() -> Any:
    import scipy.linalg  # noqa: F401  (its BLAS must be loaded to be limited)

    return ThreadpoolController()


def run_work(work: Callable[[], T]) -> T:
    """With one BLAS thread, because the number of threads changes the last bits of a sum."""
    with _thread_pools().limit(limits=1):
        return work()


def _start_worker(parent: int) -> None:
    def watch() -> None:
        """A worker whose refresh was killed would otherwise linger for minutes."""
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def local_processes(jobs: int | None) -> Iterator[Workers]:
    """The processes start with the first work that is sent to them, and give their memory back at the end."""
    count = jobs or cpu_count()
    # The pool replaces a worker whose memory has grown, and loses no work by it.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")

    @cache
    def pool() -> Any:
        threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
        return ProcessPoolExecutor(count, initializer=_start_worker, initargs=(os.getpid(),), env=threads)

    def submit(work: Callable[[], T]) -> Future[T]:
        executor: Executor = pool()
        return executor.submit(run_work, work)

    try:
        yield Workers(submit, count if count > 1 else 0, _WORTH_A_POOL_SECONDS)
    finally:
        if pool.cache_info().currsize:
            pool().shutdown(kill_workers=True)
