"""Workers on a Dask cluster that has this release installed."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version

from curvehouse.errors import CurvehouseError
from curvehouse_flows.engine.workers import Workers, run_work
from curvehouse_flows.extras import require_extra


@contextmanager
def dask_cluster(address: str) -> Iterator[Workers]:
    require_extra("dask", "--scheduler")
    from distributed import Client

    try:
        client = Client(address, timeout=30, set_as_default=False)
        client.wait_for_workers(1, timeout=60)
        versions = set(client.run(version, "curvehouse").values())
    except (OSError, ValueError, ImportError) as error:
        raise CurvehouseError(
            f"No Dask worker with curvehouse answers at {address} ({error}). Start the scheduler and its workers."
        ) from error

    with client:
        if versions != {version("curvehouse")}:
            raise CurvehouseError(
                f"The Dask workers run curvehouse {', '.join(versions)}. Install this release on them."
            )
        executor = client.get_executor(pure=False)
        threads = max(sum(client.nthreads().values()), 1)
        yield Workers(lambda work: executor.submit(partial(run_work, work)), threads, min_wave_seconds=0)
