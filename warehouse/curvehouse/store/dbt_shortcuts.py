"""Work that dbt does for nobody, or does again in every run. Leaving it out changes no statement that dbt sends."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

from jinja2 import Environment, FileSystemBytecodeCache

from curvehouse.store.digests import digest


@contextmanager
def _only_warnings_and_errors() -> Iterator[None]:
    """dbt builds a protobuf message for each of its thousands of events, and only then asks whether a log wants it."""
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


def _keeping_templates(folder: Path) -> AbstractContextManager[object]:
    """Jinja's cache serves only templates that come from a loader, and dbt makes its own from strings."""
    from dbt_common.clients.jinja import MacroFuzzEnvironment

    kept = FileSystemBytecodeCache(str(folder), "%s.template")

    def compile_once(environment: Environment, source: str) -> Any:
        bucket = kept.get_bucket(environment, digest(type(environment), source), None, source)
        if bucket.code is None:
            bucket.code = Environment.compile(environment, source)
            kept.set_bucket(bucket)
        return bucket.code

    return patch.object(MacroFuzzEnvironment, "compile", compile_once)


@contextmanager
def _sharing_type_testers() -> Iterator[None]:
    """For each statement's result, dbt would build a parser of dates in English."""
    from dbt_common.clients import agate_helper

    build = cache(agate_helper.build_type_tester)

    def shared(text_columns: Any, *more: Any, **options: Any) -> Any:
        return build(frozenset(text_columns), *more, **options)

    with patch.multiple(agate_helper, build_type_tester=shared, empty_table=cache(agate_helper.empty_table)):
        yield


@contextmanager
def taking_shortcuts(cache_folder: Path) -> Iterator[None]:
    """dbt must have been imported."""
    with _only_warnings_and_errors(), _keeping_templates(cache_folder), _sharing_type_testers():
        yield
