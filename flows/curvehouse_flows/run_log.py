"""The log of scheduled runs. Prefect's loggers are otherwise silenced, to keep a refresh's output short."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from curvehouse_flows.failures import plain_message

# Prefect sends these to its server and to the terminal.
_LOGGERS = ("prefect.flow_runs", "prefect.task_runs")


def _drop_needless_traceback(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, Exception) and plain_message(error) is not None:
        record.exc_info = None
    return True


@contextmanager
def logged(path: Path, level: int) -> Iterator[None]:
    """Let the runs' records from ``level`` up through, and append them to a file as well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(logging.FileHandler(path, encoding="utf-8")) as file, ExitStack() as undo:
        file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        for logger in map(logging.getLogger, _LOGGERS):
            undo.callback(logger.setLevel, logger.level)
            undo.callback(logger.removeHandler, file)
            undo.callback(logger.removeFilter, _drop_needless_traceback)
            logger.setLevel(min(level, logger.getEffectiveLevel()))
            logger.addHandler(file)
            logger.addFilter(_drop_needless_traceback)
        yield
