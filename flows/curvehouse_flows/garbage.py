"""Plans, dbt and imports make millions of small objects that are not garbage, which Python would keep searching."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_seldom() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 100)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
