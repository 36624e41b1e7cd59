"""The outlook and the status, as text."""

from collections.abc import Sequence

from curvehouse.report.outlook import Outlook, find_outlook
from curvehouse.report.query import text_table
from curvehouse.report.recession import recession_sentences
from curvehouse.report.views import StudyView, banners
from curvehouse.store.connections import Connection


def _model_text(outlook: Outlook) -> list[str]:
    origin = outlook.forecasts["origin_month"].iloc[0]
    return [
        *outlook.cautions(),
        f"Outlook from origin {origin:%Y-%m}: study {outlook.study}, source {outlook.source}, model {outlook.model}\n",
        *outlook.headline(),
        *recession_sentences(outlook),
        *(f"\n{table.text()}" for table in outlook.tables()),
        "",
        *outlook.legend(),
    ]


def outlook_text(
    connection: Connection, study: str | None = None, source: str | None = None, model: str | None = None
) -> str:
    outlook = find_outlook(connection, study, source, model)
    body = _model_text(outlook) if outlook else ["There are no curve forecasts yet. Run `curvehouse refresh`."]
    return "\n".join([*banners(connection), *body])


def study_text(connection: Connection, kind: str, study: str, source: str, models: Sequence[str]) -> str:
    """What a refresh of this study prints. ``models`` are those that it was narrowed to."""
    if kind != "curve":
        from curvehouse.report.studies import study_section

        return "\n".join([*banners(connection), study_section(StudyView(connection, study, source), kind).text()])
    outlook = find_outlook(connection, study, source, preferred=models)
    return "\n".join([*banners(connection), *(_model_text(outlook) if outlook else [])])


def query_text(connection: Connection, query: str) -> str:
    result = connection.execute(query)
    return text_table([column[0] for column in result.description], result.fetchall())


def status_text(connection: Connection) -> str:
    sources = """select source, n_files as files, last_date as data_to,
        coalesce(strftime(newest_month, '%Y-%m'), '') as newest_complete_month_or_vintage,
        current_date - last_date as days_old, loaded_at from marts.freshness order by 1"""
    studies = """select study, source, strftime(max(origin_month), '%Y-%m') as newest_origin, count(*) as fits,
        count(*) filter (is_stale) as stale, any_value(is_monthly or study = 'live' and source = 'treasury') as monthly
        from results.studies join results.fits using (study, source) group by all order by all"""
    runs = """select run_id, command, started_at as started_utc, datediff('second', started_at, finished_at) as seconds,
        n_files as files_loaded, n_fitted as fitted from ops.runs order by run_id desc limit 5"""
    lagging = """select source, list_aggregate(list(series order by series)[:12], 'string_agg', ', ') as series,
        last_date as data_to, due_date as should_reach
        from marts.series_freshness where is_lagging group by all order by all"""
    doubted = """select source, quote_date, count(*) as quotes, min(reason) as reason from marts.doubtful_quotes
        group by all order by quote_date desc, source limit 10"""
    troubles = {"Lagging series": lagging, "Newest doubtful days": doubted}
    sections = {
        "Sources": sources,
        **{title: query for title, query in troubles.items() if connection.sql(query).fetchall()},
        "Studies": studies,
        "Last runs": runs,
    }
    return "\n\n".join(
        [*banners(connection), *(f"{title}\n{query_text(connection, query)}" for title, query in sections.items())]
    )
