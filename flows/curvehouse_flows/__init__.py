"""The engine, the studies, the steps of a refresh, the Prefect flow and the command line."""

import hashlib
import os
from pathlib import Path

from platformdirs import user_cache_path

import curvehouse_models


def _compiled_code() -> str:
    """A digest of every compiled module. Numba's own check misses an edit to a function called from another file."""
    sources = (path.read_bytes() for path in sorted(Path(curvehouse_models.__file__).parent.rglob("*.py")))
    compiled = (source for source in sources if b"@compiled" in source or b"numba" in source)
    return hashlib.sha256(b"".join(compiled)).hexdigest()[:12]


# Numba would otherwise cache compiled code beside the installed source. It reads this when imported.
os.environ.setdefault("NUMBA_CACHE_DIR", str(user_cache_path("curvehouse") / "numba" / _compiled_code()))
