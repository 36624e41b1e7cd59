"""The report: one HTML file that needs nothing else."""

import base64
import hashlib
import re
from importlib.resources import files
from pathlib import Path

import pandas as pd
from jinja2 import Environment
from markupsafe import Markup

from curvehouse.markets import US_CURVE
from curvehouse.report.charts import Chart, colours
from curvehouse.report.data_checks import data_checks
from curvehouse.report.outlook import find_outlook
from curvehouse.report.page_file import check_replaceable, default_page, save_page
from curvehouse.report.page_script import page_script
from curvehouse.report.sections import Section, Summary, Table
from curvehouse.report.studies import study_section
from curvehouse.report.studies.curve import curve_parts
from curvehouse.report.views import StudyView, banners
from curvehouse.store.connections import Connection, scalar
from curvehouse.store.runs import stored_studies
from curvehouse.store.upgrading import reading_upgraded

_LONGEST_UNWRAPPED = 18
_FIGURE = re.compile(r"[-+<>]?\d")


def _column_kinds(table: Table) -> list[Markup]:
    """Each column's HTML class: none for figures, which stand to the right and never wrap."""
    kinds = []
    for is_number, (_, column) in zip(table.is_number, table.rows.items(), strict=True):
        texts = [] if is_number else [str(value) for value in column.tolist() if not pd.isna(value)]
        if any(len(text) > _LONGEST_UNWRAPPED for text in texts):
            kinds.append(Markup(' class="text long"'))
        elif all(map(_FIGURE.match, texts)):
            kinds.append(Markup())
        else:
            kinds.append(Markup(' class="text"'))
    return kinds


def _with_charts(sections: list[Section]) -> list[tuple[Section, list[Chart]]]:
    """Without the sections that have nothing to show."""
    drawn = [(section, list(filter(None, section.charts()))) for section in sections]
    return [
        (section, charts)
        for section, charts in drawn
        if charts or section.sentences or any(len(table.rows) for table in section.tables)
    ]


def html(connection: Connection, summary: Summary, sections: list[Section], appendix: list[Section]) -> str:
    main, back = _with_charts(sections), _with_charts(appendix)
    script = page_script()
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment.from_string(files(__package__).joinpath("page.html").read_text(encoding="utf-8")).render(
        summary=summary,
        sections=main,
        appendix=back,
        colours=colours([*summary.charts, *(chart for _, charts in main + back for chart in charts)]),
        column_kinds=_column_kinds,
        is_simulated=scalar(connection, "select is_simulated from ops.warehouse"),
        published=scalar(connection, "select max(finished_at) from ops.runs"),
        style=files(__package__).joinpath("page.css").read_text(encoding="utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def render(
    connection: Connection, study: str | None = None, source: str | None = None, model: str | None = None
) -> str:
    if outlook := find_outlook(connection, study, source, model):
        summary, sections, appendix = curve_parts(outlook)
    else:
        verdict = "There are no curve forecasts yet."
        summary, sections, appendix = Summary("Yield-curve report", "", verdict, banners(connection)), [], []
    for stored in stored_studies(connection):
        if stored.kind != "curve":
            appendix.append(study_section(StudyView(connection, stored.study, stored.source), stored.kind))
    return html(connection, summary, sections, [*appendix, data_checks(connection)])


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
            out = default_page(warehouse, outlook.source if outlook else US_CURVE)
    save_page(page, out)
    return out
