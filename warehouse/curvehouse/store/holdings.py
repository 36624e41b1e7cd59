"""Read what the warehouse holds, for deciding what to download."""

from datetime import date

from curvehouse.markets import US_CURVE
from curvehouse.sources.download.holdings import Holdings
from curvehouse.store.connections import Connection
from curvehouse.store.histories import HISTORIES


def read_holdings(connection: Connection, today: date) -> Holdings:
    def values(query: str) -> set[str]:
        return {value for (value,) in connection.sql(query).fetchall()}

    quote_days = connection.sql(
        """select maturity_months, list(distinct quote_date) from raw.curve_quotes join ops.files using (file_id)
        where source = ? and withdrawn_run_id is null group by maturity_months""",
        params=[US_CURVE],
    ).fetchall()
    last_days = connection.sql(
        """select source, max(last_date) from ops.files where withdrawn_run_id is null
        and file_id in (select file_id from raw.curve_quotes union select file_id from raw.curve_parameters)
        group by source"""
    ).fetchall()
    reaches = {
        (source, part): day
        for table, part_column, date_column in HISTORIES.values()
        for source, part, day in connection.sql(
            f"""select source, {part_column}, max({date_column}) from {table} join ops.files using (file_id)
            where withdrawn_run_id is null group by all"""
        ).fetchall()
    }
    vintages = "select strftime(vintage_month, '%Y-%m') from raw.macro_editions join ops.files using (file_id)"
    return Holdings(
        today,
        quote_days={months: set(days) for months, days in quote_days},
        last_days=dict(last_days),
        reaches=reaches,
        vintages=values(f"{vintages} where withdrawn_run_id is null"),
        file_names=values("select split_part(file_name, '/', 1) from ops.files where withdrawn_run_id is null"),
        withdrawn_vintages=values(f"{vintages} where withdrawn_run_id is not null"),
        withdrawn_hashes=values(
            "select sha256 from ops.files group by sha256 having count(withdrawn_run_id) = count(*)"
        ),
    )
