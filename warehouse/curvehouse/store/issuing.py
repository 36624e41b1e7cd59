"""The record of what was issued."""

from curvehouse.store.connections import Connection


def issue_forecasts(connection: Connection, run_id: int) -> None:
    """Append the up-to-date forecasts that were never issued. Nothing here is ever changed again."""
    connection.execute(
        """insert into results.issued_forecasts by name
        select f.* exclude (is_stale, run_id), t.value_pct as origin_pct,
            f.origin_month < newest.month as is_backfill, r.started_at as issued_at, r.run_id
        from staging.stg_forecasts f
        anti join results.issued_forecasts using (study, source, model, origin_month, horizon_months, target)
        join features.curve_series t on t.source = f.source and t.month = f.origin_month and t.series = f.target
        join (select source, max(month) as month from features.curve_series group by 1) newest
            on newest.source = f.source
        join ops.runs r on r.run_id = ?
        where not f.is_stale
        order by f.study, f.source, f.model, f.origin_month, f.horizon_months, f.target""",
        [run_id],
    )
