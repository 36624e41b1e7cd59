"""The report: one HTML file that needs nothing else, not even scripts."""

import shutil
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment

from curvehouse.errors import CurvehouseError
from curvehouse.report.outlook import find_outlook
from curvehouse.report.sections import Section, Table
from curvehouse.report.studies import study_section
from curvehouse.report.studies.curve import curve_sections
from curvehouse.report.views import StudyView, banners
from curvehouse.store.connections import Connection, reading, scalar
from curvehouse.store.runs import stored_studies
from curvehouse.store.workspace import Workspace


def _freshness(connection: Connection) -> Section:
    rows = connection.sql(
        """select source, n_files as files, strftime(last_date, '%Y-%m-%d') as "data to",
        strftime(newest_month, '%Y-%m') as "newest month or vintage", strftime(loaded_at, '%Y-%m-%d') as loaded
        from marts.freshness order by 1"""
    ).df()
    return Section("Data freshness", tables=[Table("Sources", rows)])


def render(
    connection: Connection, study: str | None = None, source: str | None = None, model: str | None = None
) -> str:
    outlook = find_outlook(connection, study, source, model)
    sections = curve_sections(outlook) if outlook else []
    for stored in stored_studies(connection):
        if stored.kind != "curve":
            sections.append(study_section(StudyView(connection, stored.study, stored.source), stored.kind))
    template = files(__package__).joinpath("page.html").read_text(encoding="utf-8")
    return (
        Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
        .from_string(template)
        .render(
            outlook=outlook,
            origin=outlook and outlook.forecasts["origin_month"].iloc[0],
            notices=[*banners(connection), *(outlook.cautions() if outlook else [])],
            sections=[*sections, _freshness(connection)],
            is_simulated=scalar(connection, "select is_simulated from ops.warehouse"),
            published=scalar(connection, "select max(finished_at) from ops.runs"),
        )
    )


def write_report(
    warehouse: Path, out: Path | None, study: str | None = None, source: str | None = None, model: str | None = None
) -> Path:
    out = out or Workspace(warehouse).report
    with reading(warehouse) as connection:
        if out.exists() and (out.samefile(warehouse) or not out.is_file()):
            raise CurvehouseError(f"{out} is the warehouse itself, or is not a file. Choose another --out.")
        page = render(connection, study, source, model)
    # Written aside, so that a kill or a full disk leaves the last page and not half of this one.
    out = out.resolve()
    out.parent.mkdir(parents=True, exist_ok=True)
    unfinished = out.with_name(f".{out.name}.part")
    try:
        unfinished.write_text(page, encoding="utf-8")
        if out.exists():
            shutil.copymode(out, unfinished)
        unfinished.replace(out)
    finally:
        unfinished.unlink(missing_ok=True)
    return out
