"""A first load has hundreds of FRED-MD vintages. Workers read the next ones while this process stores the last."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from functools import partial

from joblib import cpu_count

from curvehouse.errors import CurvehouseError
from curvehouse.store.loading import Loader, Reading, reading_of
from curvehouse_flows.engine.workers import local_processes

_WORTH_WORKERS_BYTES = 20_000_000
_MOST_WORKERS = 2
"""One process stores no faster than this many read."""
_FILES_AHEAD = 6


def _try_reading(name: str, data: bytes) -> Reading | None:
    """A file that is refused is left for the loader, which says why in its turn."""
    try:
        return reading_of(name, data)
    except CurvehouseError:
        return None


def reading_ahead(
    files: Iterable[tuple[str, bytes]], loader: Loader, jobs: int | None
) -> Generator[tuple[str, bytes, Reading | None], None, None]:
    """The publishers' files in their order. Once there have been many new ones, each comes with its reading."""
    waiting: deque[tuple[str, bytes, Future[Reading | None] | None]] = deque()

    def down_to(limit: int) -> Iterator[tuple[str, bytes, Reading | None]]:
        while len(waiting) > limit:
            name, data, reading = waiting.popleft()
            yield name, data, reading.result() if reading else None

    n_bytes = 0
    with local_processes(min(jobs or cpu_count(), _MOST_WORKERS)) as workers:
        for name, data in files:
            is_new = not loader.has(data)
            is_sent = is_new and workers.count and n_bytes > _WORTH_WORKERS_BYTES
            n_bytes += len(data) if is_new else 0
            waiting.append((name, data, workers.submit(partial(_try_reading, name, data)) if is_sent else None))
            yield from down_to(_FILES_AHEAD if n_bytes > _WORTH_WORKERS_BYTES else 0)
        yield from down_to(0)
