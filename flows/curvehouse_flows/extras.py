"""The optional extras, and how to get one that is missing."""

import shlex
import sys
from importlib.util import find_spec

from curvehouse.errors import CurvehouseError

_MODULES = {"dask": ("distributed",), "neural": ("jax", "optax")}


def require_extra(extra: str, needed_by: str) -> None:
    if not all(map(find_spec, _MODULES[extra])):
        command = shlex.join([sys.executable, "-m", "pip", "install", f"curvehouse[{extra}]"])
        raise CurvehouseError(f"{needed_by} needs {' and '.join(_MODULES[extra])}. Run: {command}")
