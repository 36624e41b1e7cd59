"""One plain sentence for each failure that a user can mend."""

from curvehouse.errors import CurvehouseError


def plain_message(error: Exception) -> str | None:
    import sqlite3
    from concurrent.futures import BrokenExecutor

    import duckdb

    if isinstance(error, CurvehouseError):
        return str(error)
    if isinstance(error, OSError | sqlite3.OperationalError | duckdb.OperationalError | duckdb.FatalException):
        return f"{error}. Check the path, its permissions and the free disk space, and run again."
    if isinstance(error, duckdb.CatalogException) and "marts." in str(error):
        return "A mart is missing, or comes from an earlier release. `curvehouse refresh --offline` rebuilds them all."
    if isinstance(error, BrokenExecutor):
        return "A worker process died, perhaps for lack of memory. Run again with fewer --jobs: finished fits are kept."
    return None
