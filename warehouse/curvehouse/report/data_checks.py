"""The report's section on the data behind it."""

from curvehouse.report.names import series_name
from curvehouse.report.sections import Section, Table
from curvehouse.store.connections import Connection
from curvehouse.wording import counted

_MOST_ROWS = 12


def _trouble(connection: Connection, title: str, mart: str, columns: str, order: str, where: str = "true") -> Table:
    rows = connection.sql(f"select {columns} from marts.{mart} where {where} order by {order}").df()
    more = f"marts.{mart} has {len(rows) - _MOST_ROWS:,} more." if len(rows) > _MOST_ROWS else ""
    if "Series" in rows:
        rows["Series"] = rows["Series"].map(series_name)
    return Table(title, rows.head(_MOST_ROWS), note=more, n_names=2)


def data_checks(connection: Connection) -> Section:
    sources = connection.sql(
        """select source as "Source", n_files as "Files", last_date::varchar as "Data to",
            strftime(newest_month, '%Y-%m') as "Newest whole month or vintage", loaded_at::date::varchar as "Loaded"
        from marts.freshness order by 1"""
    ).df()
    [(n_held, n_lagging, n_doubtful)] = connection.sql(
        """select (select count(*) from marts.held_months),
            (select count(*) from marts.series_freshness where is_lagging),
            (select count(*) from marts.doubtful_quotes)"""
    ).fetchall()
    revised = connection.sql(
        """select series as "Series", strftime(month, '%b %Y') as "Month", revision_sd as "Standard deviations"
        from marts.macro_revisions order by abs(revision_sd) desc, series limit 8"""
    ).df()
    held = """source as "Source", strftime(month, '%Y-%m') as "Month", reason as "Why" """
    lagging = """source as "Source", series as "Series", last_date::varchar as "Data to",
        due_date::varchar as "Should reach" """
    doubtful = """source as "Source", quote_date::varchar as "Day", reason as "Why" """
    return Section(
        "Data checks",
        [
            f"The checks found {counted(n_held, 'month')} to hold back from the models, "
            f"{counted(n_doubtful, 'doubtful quote')} and {n_lagging:,} series behind schedule."
        ],
        [
            Table("Sources", sources),
            _trouble(connection, "Months held back", "held_months", held, "month desc, source"),
            _trouble(connection, "Series behind schedule", "series_freshness", lagging, "all", "is_lagging"),
            _trouble(connection, "Doubtful quotes", "doubtful_quotes", doubtful, "quote_date desc, source, reason"),
            Table(
                "The largest revisions in the newest US economic data",
                revised.assign(Series=revised["Series"].map(series_name)),
            ),
        ],
    )
