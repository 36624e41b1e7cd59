"""A digest of settings by their content. A ``repr`` will not do: it shortens long arrays and hides attributes."""

import inspect
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import partial

import joblib
from pydantic import BaseModel

from curvehouse_models.walk_forward import digest


def _content(value: object) -> object:
    """Nested lists of plain values, which do not depend on where a class lives or on the order of a set."""
    if value is None or isinstance(value, str | int | float):
        return value
    if is_dataclass(value) and not isinstance(value, type):
        return [type(value).__name__, _content({field.name: getattr(value, field.name) for field in fields(value)})]
    if isinstance(value, BaseModel):
        return _content(dict(value))
    if isinstance(value, Mapping):
        return sorted(([_content(key), _content(item)] for key, item in value.items()), key=repr)
    if isinstance(value, set | frozenset):
        return sorted(map(_content, value), key=repr)
    if isinstance(value, list | tuple):
        return [_content(item) for item in value]
    if isinstance(value, partial):
        return _content([value.func, value.args, value.keywords])
    if inspect.isfunction(value):
        return [inspect.getsource(value), _content(inspect.getclosurevars(value).nonlocals)]
    return joblib.hash(value, hash_name="sha1")


def settings_digest(*settings: object) -> int:
    return digest(_content(settings))
