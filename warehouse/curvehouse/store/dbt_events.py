"""dbt builds a protobuf message for each of its thousands of events, and only then asks whether a log wants it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch


@contextmanager
def only_warnings_and_errors() -> Iterator[None]:
    """Drop the other events before they are built. dbt must have been imported."""
    from dbt_common.events.base_types import DebugLevel, EventLevel
    from dbt_common.events.event_manager import EventManager

    fire = EventManager.fire_event

    def fire_if_logged(manager: Any, e: Any, level: Any = None, *more: Any, **options: Any) -> None:
        if not isinstance(e, DebugLevel) and (level or e.level_tag()) in (EventLevel.WARN, EventLevel.ERROR):
            fire(manager, e, level, *more, **options)

    def leave_empty(*_arguments: object, **_fields: object) -> None:
        pass

    with patch.object(EventManager, "fire_event", fire_if_logged), patch.object(DebugLevel, "__init__", leave_empty):
        yield
