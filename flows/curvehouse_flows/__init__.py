"""Studies, the steps of a refresh, the Prefect flow and the command line."""

import os

from platformdirs import user_cache_path

# Numba would otherwise cache compiled code beside the installed source. It reads this when imported.
os.environ.setdefault("NUMBA_CACHE_DIR", str(user_cache_path("curvehouse") / "numba"))
