"""How far a study's fits have got: a bar on a terminal, and in a log a line every half minute."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from curvehouse_flows.engine.costs import Estimate
from curvehouse_flows.notes import note

_BAR_SECONDS, _LINE_SECONDS = 0.5, 30


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:,.1f} h"


@contextmanager
def progress(title: str, total: int, left: Callable[[], Estimate]) -> Iterator[Callable[[int, float], None]]:
    """Yields a function to call with the number of fits that have just ended, and the seconds that they took."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        row, started = bar.add_task(title, total=total), time.monotonic()
        reported, n_done, worked = started, 0, 1e-9

        def advance(count: int, seconds: float) -> None:
            nonlocal reported, n_done, worked
            n_done, worked, now = n_done + count, worked + seconds, time.monotonic()
            if now - reported < (_LINE_SECONDS if bar.disable else _BAR_SECONDS):
                return
            reported, estimate = now, left()
            # The pace so far allows for the number of workers, and for the time spent between fits.
            time_left = duration(estimate.seconds * (now - started) / worked)
            text = f"{title}: {'at least' if estimate.n_untimed else 'about'} {time_left} left"
            bar.update(row, completed=n_done, description=text)
            if bar.disable:
                note(f"{text} ({n_done:,} of {total:,} fits done)")

        yield advance
