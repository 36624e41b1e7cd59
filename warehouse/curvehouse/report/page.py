"""The report: one HTML file that needs nothing else, not even scripts."""

from importlib.resources import files
from pathlib import Path

from jinja2 import Environment

from curvehouse.report.outlook import find_outlook
from curvehouse.report.page_file import check_replaceable, default_page, save_page
from curvehouse.report.sections import Section, Table
from curvehouse.report.studies import study_section
from curvehouse.report.studies.curve import curve_sections
from curvehouse.report.views import StudyView, banners
from curvehouse.store.connections import Connection, scalar
from curvehouse.store.runs import stored_studies
from curvehouse.store.upgrading import reading_upgraded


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
    """Returns the page's path: ``out``, or else the leading source's own page beside the warehouse."""
    if out is not None:
        out = out.expanduser().resolve()
        check_replaceable(out)
    with reading_upgraded(warehouse) as connection:
        page = render(connection, study, source, model)
        if out is None:
            outlook = find_outlook(connection, study, source, model)
            out = default_page(warehouse, outlook.source if outlook else "treasury")
    save_page(page, out)
    return out
