"""The outlook and the status, as text."""

from collections.abc import Sequence

from curvehouse.markets import US_CURVE
from curvehouse.report.morning.latest import latest_screen
from curvehouse.report.morning.month_end import zero_yield_screen
from curvehouse.report.morning.screen import Choice, Screen
from curvehouse.report.outlook import Outlook, find_outlook
from curvehouse.report.query import Style, print_for_programs, text_table
from curvehouse.report.views import StudyView, banners
from curvehouse.store.connections import Connection

NO_FORECASTS = "There are no curve forecasts yet. Run `curvehouse refresh`."


def newest_screen(outlook: Outlook, choice: Choice, *, month_end: bool = False) -> Screen:
    """From the latest close where the model has that, and otherwise from its newest origin."""
    return latest_screen(outlook, choice, month_end=month_end) or zero_yield_screen(outlook, choice)


def _warnings(outlook: Outlook, screen: Screen) -> list[str]:
    age = [screen.age_warning] if screen.age_warning else []
    return [*age, *banners(outlook.connection, outlook.source), *screen.cautions]


def _screen_text(outlook: Outlook, screen: Screen) -> str:
    return "\n".join([*_warnings(outlook, screen), "\n\n".join(section.text() for section in screen.sections)])


def print_screen(outlook: Outlook, screen: Screen, style: Style) -> None:
    if style == "table":
        print(_screen_text(outlook, screen))
    else:
        print_for_programs(outlook.connection, screen.rows, _warnings(outlook, screen), style)


def outlook_text(connection: Connection) -> str:
    if outlook := find_outlook(connection):
        return _screen_text(outlook, newest_screen(outlook, Choice()))
    return "\n".join([*banners(connection), NO_FORECASTS])


def study_text(connection: Connection, kind: str, study: str, source: str, models: Sequence[str]) -> str:
    """What a refresh of this study prints. ``models`` are those that it was narrowed to."""
    if kind != "curve":
        from curvehouse.report.studies import study_section

        return "\n".join([*banners(connection), study_section(StudyView(connection, study, source), kind).text()])
    if outlook := find_outlook(connection, study, source, preferred=models):
        return _screen_text(outlook, newest_screen(outlook, Choice()))
    return "\n".join(banners(connection))


def status_text(connection: Connection) -> str:
    sources = """select source, n_files as files, last_date as data_to,
        coalesce(strftime(newest_month, '%Y-%m'), '') as newest_complete_month_or_vintage,
        current_date - last_date as days_old, loaded_at from marts.freshness order by 1"""
    studies = f"""select study, source, strftime(max(origin_month), '%Y-%m') as newest_origin, count(*) as fits,
        count(*) filter (is_stale) as stale,
        any_value(is_monthly or study = 'live' and source = '{US_CURVE}') as monthly
        from results.studies join results.fits using (study, source) group by all order by all"""
    runs = """select run_id, command, started_at as started_utc, datediff('second', started_at, finished_at) as seconds,
        n_files as files_loaded, n_fitted as fitted from ops.runs order by run_id desc limit 5"""
    lagging = """select source, list_aggregate(list(series order by series)[:12], 'string_agg', ', ') as series,
        last_date as data_to, due_date as should_reach
        from marts.series_freshness where is_lagging group by all order by all"""
    doubted = """select source, quote_date, count(*) as quotes, min(reason) as reason from marts.doubtful_quotes
        group by all order by quote_date desc, source limit 10"""
    troubles = {"Lagging series": lagging, "Newest doubtful days": doubted}
    texts = banners(connection)
    for title, query in {"Sources": sources, **troubles, "Studies": studies, "Last runs": runs}.items():
        result = connection.sql(query)
        if (rows := result.fetchall()) or title not in troubles:
            texts.append(f"{title}\n{text_table(result.columns, rows)}")
    return "\n\n".join(texts)
