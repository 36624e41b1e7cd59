"""Plans, dbt and imports make millions of small objects that are not garbage, which Python would keep searching."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Search only what is made from here on, and only once there is a great deal of it."""
    usual = gc.get_threshold()
    gc.set_threshold(1_500_000)
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
        gc.set_threshold(*usual)
