"""The record of what each day's outlook said."""

from curvehouse.store.connections import Connection

_NEW_ROWS = """from results.published_closes p
    join staging.stg_closes c using (study, source, fingerprint)
    join results.{table} o using (fingerprint)
    where p.run_id = ?"""
_TARGET_MONTH = "cast(c.whole_month + to_months(o.horizon_months) as date) as target_month"


def keep_outlooks(connection: Connection, run_id: int) -> None:
    """Append each study's outlook from the latest close, if it is up to date and not the one last kept."""
    connection.execute(
        """insert into results.published_closes by name
        select study, source, ? as run_id, as_of_date, fingerprint, model_version, macro_vintage_month,
            (select coalesce(list(file_id order by file_id), []) from results.file_sets s where s.file_set = c.file_set)
            as file_ids
        from staging.stg_closes c
        anti join (
            select study, source, arg_max(fingerprint, run_id) as fingerprint from results.published_closes group by all
        ) using (study, source, fingerprint)
        where is_latest and not is_stale
        order by study, source""",
        [run_id],
    )
    connection.execute(
        f"""insert into results.published_outlooks by name
        select p.study, p.source, p.run_id, o.basis, o.target, {_TARGET_MONTH},
            o.latest_pct, o.forecast_pct, o.forward_pct, columns('^(lower|upper)_[0-9]+_pct$')
        {_NEW_ROWS.format(table="close_forecasts")}
        order by all""",
        [run_id],
    )
    connection.execute(
        f"""insert into results.published_policy_paths by name
        select p.study, p.source, p.run_id, {_TARGET_MONTH},
            o.funds_pct, o.priced_pct, o.forecast_pct, o.survey_pct, o.survey_quarter
        {_NEW_ROWS.format(table="policy_paths")}
        order by all""",
        [run_id],
    )
