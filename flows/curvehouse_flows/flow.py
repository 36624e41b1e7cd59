"""The refresh as a Prefect flow, run once or served on a schedule."""

import calendar
import hashlib
import logging
import sys
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from curvehouse.errors import CurvehouseError
from curvehouse.report.console import outlook_text
from curvehouse.store.connections import reading, scalar
from curvehouse.store.workspace import Workspace
from curvehouse_flows.failures import plain_message
from curvehouse_flows.notes import LOGGER
from curvehouse_flows.refresh import Action, Refresh, Step, run_steps
from curvehouse_flows.request import Request
from curvehouse_flows.run_log import logged
from curvehouse_flows.server import configure_prefect, starting_server

configure_prefect()

from prefect import flow, get_client, get_run_logger, serve, task  # noqa: E402
from prefect.artifacts import create_markdown_artifact  # noqa: E402
from prefect.cache_policies import NO_CACHE  # noqa: E402
from prefect.deployments.runner import EntrypointType  # type: ignore[attr-defined] # noqa: E402
from prefect.logging.handlers import APILogHandler, APILogWorker  # noqa: E402
from prefect.runtime import task_run  # noqa: E402
from prefect.schedules import Cron  # noqa: E402
from prefect.settings import PREFECT_API_URL, temporary_settings  # noqa: E402

FLOW_NAME = "curvehouse-refresh"
_TIME_ZONE = "America/New_York"
_MORNING = time(7)
_MONTHLY_CRON, _DAILY_CRON = "0 18 5 * *", f"0 {_MORNING.hour} * * 1-5"
_DOWNLOAD_RETRY_SECONDS: list[float] = [60, 600]


def _failing_while_incomplete(action: Action, retries: int) -> Action:
    """A download that warns is worth retrying. The last attempt goes ahead with what it has."""

    def attempt(refresh: Refresh) -> None:
        n_before = len(refresh.warnings)
        action(refresh)
        if (added := refresh.warnings[n_before:]) and task_run.run_count <= retries:
            del refresh.warnings[n_before:]
            raise CurvehouseError(" ".join(added))

    return attempt


def _run_tasks(refresh: Refresh, retry_delays: list[float]) -> None:
    def as_task(step: Step) -> Action:
        delays = retry_delays if step.name == "download" else []
        options: dict[str, Any] = {"retries": len(delays), "retry_delay_seconds": delays or 0}

        @task(name=step.name, task_run_name=lambda: step.title, cache_policy=NO_CACHE, persist_result=False, **options)
        def run() -> None:
            _failing_while_incomplete(step.action, len(delays))(refresh)

        return lambda _: run()

    LOGGER.addHandler(to_prefect := APILogHandler())
    try:
        run_steps(refresh, as_task)
    finally:
        LOGGER.removeHandler(to_prefect)
    with reading(refresh.workspace.published) as connection:
        text = "\n".join([*refresh.warnings, outlook_text(connection)])
    create_markdown_artifact("".join(f"    {line}\n" for line in text.splitlines()), key="outlook")


def refresh_with_prefect(request: Request, workspace: Workspace, api_url: str) -> Refresh:
    """The caller holds the workspace's lock."""
    refresh = Refresh(request, workspace=workspace)

    @flow(name=FLOW_NAME, persist_result=False)
    def once() -> None:
        _run_tasks(refresh, retry_delays=[])

    with temporary_settings({PREFECT_API_URL: api_url}):
        try:
            once()
        finally:
            _flush_events()
    return refresh


def _flush_events() -> None:
    """Task states travel in the background, and must arrive before our own server stops."""
    from prefect.events.worker import EventsWorker

    APILogWorker.drain_all(timeout=10)
    EventsWorker.drain_all(timeout=10)


@flow(name=FLOW_NAME, persist_result=False, log_prints=True)
def scheduled_refresh(
    db: str, paths: list[str], jobs: int | None = None, scheduler: str | None = None, is_daily: bool = False
) -> None:
    """Refresh the warehouse. Every origin missed since the last run is filled in."""
    refresh = Refresh(
        Request(Path(db), paths=tuple(map(Path, paths)), jobs=jobs, scheduler=scheduler, is_daily=is_daily)
    )
    with logged(_log_file(refresh.workspace), logging.INFO):
        try:
            _run_tasks(refresh, _DOWNLOAD_RETRY_SECONDS)
            if refresh.warnings:
                raise CurvehouseError(" ".join(["Published, but incomplete.", *refresh.warnings]))
        except Exception as error:
            if (message := plain_message(error)) is None:
                get_run_logger().exception("The refresh failed unexpectedly.")
                raise
            get_run_logger().error(message)
            raise CurvehouseError(message) from error
        get_run_logger().info("Published %s.", refresh.workspace.published)


def _log_file(workspace: Workspace) -> Path:
    return workspace.folder / "schedule.log"


def deployment_name(published: Path, *, is_daily: bool = False) -> str:
    """One for each warehouse, so that two on one server never take each other's runs.

    The hash must not change, or an upgrade would leave a second deployment beside the first.
    """
    digest = hashlib.sha256(repr(str(published)).encode() + b"\0").digest()
    number = int.from_bytes(digest[:8]) >> 1
    return f"{'daily' if is_daily else 'monthly'}-{number % 16**6:06x}"


def _due_since(now: datetime, *, is_daily: bool) -> datetime:
    """A schedule is behind if nothing has run since then: the last weekday morning, or the start of the month."""
    if not is_daily:
        return datetime.combine(now.astimezone(UTC).date().replace(day=1), time(), UTC)
    zone = ZoneInfo(_TIME_ZONE)
    morning = datetime.combine(now.astimezone(zone).date(), _MORNING, zone)
    while morning > now or morning.weekday() >= calendar.SATURDAY:
        morning -= timedelta(days=1)
    return morning


def _is_overdue(published: Path, *, is_daily: bool) -> bool:
    if not published.exists():
        return True
    with reading(published) as connection:
        last = scalar(connection, "select max(started_at) from ops.runs where command = 'refresh'")
    return last is None or last.replace(tzinfo=UTC) < _due_since(datetime.now(UTC), is_daily=is_daily)


def serve_refreshes(request: Request, cron: str | None, port: int) -> None:
    if cron is None:
        cron = _DAILY_CRON if request.is_daily else _MONTHLY_CRON
    workspace = Workspace(request.db)
    try:
        schedule = Cron(cron, timezone=_TIME_ZONE)
    except ValueError as error:
        raise CurvehouseError(f"--cron {cron!r} is not a cron expression, such as '0 18 5 * *'.") from error
    parameters = {
        "db": str(workspace.published),
        "paths": [str(path.resolve()) for path in request.paths],
        "jobs": request.jobs,
        "scheduler": request.scheduler,
        "is_daily": request.is_daily,
    }
    with (
        starting_server(workspace.folder / "prefect_schedule", port) as wait,
        temporary_settings({PREFECT_API_URL: (url := wait())}),
    ):
        deployment: Any = scheduled_refresh.to_deployment(
            deployment_name(workspace.published, is_daily=request.is_daily),
            schedule=schedule,
            parameters=parameters,
            entrypoint_type=EntrypointType.MODULE_PATH,
        )
        deployment_id = deployment.apply()
        print(f"Serving {deployment.name} on '{cron}' ({_TIME_ZONE}) at {url.removesuffix('/api')}", file=sys.stderr)
        print(f"Runs are logged in {_log_file(workspace)}", file=sys.stderr)
        if _is_overdue(workspace.published, is_daily=request.is_daily):
            period = "since the last weekday morning" if request.is_daily else "this month"
            print(f"There has been no refresh {period}, so one starts now.", file=sys.stderr)
            with get_client(sync_client=True) as client:
                client.create_flow_run_from_deployment(deployment_id)
        with logged(_log_file(workspace), logging.WARNING):  # a run that is killed cannot say so itself
            serve(deployment, limit=1, print_starting_message=False)
