"""The record of what was issued."""

from curvehouse.store.connections import Connection

# From the ledger and the outputs themselves. dbt's views over them are for reading, and feed nothing back.
_ISSUE = """
    insert into results.issued_forecasts by name
    with current_forecasts as (
        select study, source, model, origin_month, horizon_months, outputs.target, forecast_pct,
            model_version, macro_vintage_month, is_real_time
        from results.fits join results.forecasts outputs using (fingerprint)
        where not is_stale
    ),
    current_bands as (
        select study, source, model, origin_month, horizon_months, outputs.* exclude (fingerprint)
        from results.fits join results.bands outputs using (fingerprint)
    ),
    origins as (
        select source, month as origin_month, series as target, value_pct as origin_pct,
            month < max(month) over (partition by source) as is_backfill
        from features.curve_series
    )
    select *
    from current_forecasts
    semi join features.study_targets using (study, source, target)
    anti join results.issued_forecasts using (study, source, model, origin_month, horizon_months, target)
    left join current_bands using (study, source, model, origin_month, horizon_months, target)
    join origins using (source, origin_month, target)
    cross join (select run_id, started_at as issued_at from ops.runs where run_id = ?)
    order by study, source, model, origin_month, horizon_months, target"""


def issue_forecasts(connection: Connection, run_id: int) -> None:
    """Append the up-to-date forecasts that were never issued. Nothing here is ever changed again."""
    connection.execute(_ISSUE, [run_id])
