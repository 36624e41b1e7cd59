"""One plain sentence for each failure that a user can mend."""

import errno

from curvehouse.errors import CurvehouseError

_OUT_OF_MEMORY = (
    "There is not enough memory. Close other programs, or run again with fewer --jobs or a smaller study: "
    "finished fits are kept."
)


def plain_message(error: Exception) -> str | None:
    # Before the imports, which need memory themselves.
    if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM):
        return _OUT_OF_MEMORY
    import sqlite3
    from concurrent.futures import BrokenExecutor

    import duckdb

    if isinstance(error, CurvehouseError):
        return str(error)
    if isinstance(error, duckdb.OutOfMemoryException):
        return _OUT_OF_MEMORY
    if isinstance(error, OSError | sqlite3.OperationalError | duckdb.OperationalError | duckdb.FatalException):
        return f"{error}. Check the path, its permissions and the free disk space, and run again."
    first_line = str(error).partition("\n")[0]
    if isinstance(error, duckdb.CatalogException):
        return f"{first_line} If a mart is missing, `curvehouse refresh --offline` rebuilds them all."
    # DuckDB has no narrower type for a block that fails its checksum.
    if type(error) is duckdb.Error:
        return f"{first_line}. If the warehouse is damaged, restore it from a backup."
    if isinstance(error, BrokenExecutor):
        return "A worker process died, perhaps for lack of memory. Run again with fewer --jobs: finished fits are kept."
    return None
