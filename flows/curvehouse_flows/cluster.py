"""Run jobs on a Dask cluster whose workers have this release installed."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from itertools import islice

from curvehouse.errors import CurvehouseError
from curvehouse_flows.extras import require_extra
from curvehouse_flows.runner import Done, Job, Mapper, run_job

_JOBS_PER_THREAD = 4


@contextmanager
def dask_cluster(address: str) -> Iterator[Mapper]:
    require_extra("dask", "--scheduler")
    from distributed import Client, as_completed

    try:
        client = Client(address, timeout=30, set_as_default=False)
        client.wait_for_workers(1, timeout=60)
        versions = set(client.run(version, "curvehouse").values())
    except (OSError, ValueError, ImportError) as error:
        raise CurvehouseError(
            f"No Dask worker with curvehouse answers at {address} ({error}). Start the scheduler and its workers."
        ) from error

    def run(queue: Iterator[Job]) -> Iterator[Done]:
        running = as_completed(loop=client.loop, with_results=True)

        def submit(count: int) -> None:
            running.update([client.submit(partial(run_job, job), pure=False) for job in islice(queue, count)])

        submit(_JOBS_PER_THREAD * max(sum(client.nthreads().values()), 1))
        for _, done in running:
            submit(1)
            yield done

    with client:
        if versions != {version("curvehouse")}:
            raise CurvehouseError(
                f"The Dask workers run curvehouse {', '.join(versions)}. Install this release on them."
            )
        yield run
