"""The sections on one curve study's outlook."""

from curvehouse.report import charts
from curvehouse.report.outlook import Outlook
from curvehouse.report.recession import recession_sentences
from curvehouse.report.sections import Section, Table
from curvehouse.report.studies.curve_charts import curve_chart, fan_chart
from curvehouse.report.studies.trading import trading_section
from curvehouse.report.views import AT_LISTED_HORIZONS, OF_MODEL, OF_STUDY


def _answer(outlook: Outlook, targets: list[str]) -> Section:
    return Section(
        "The outlook",
        [*outlook.headline(), *recession_sentences(outlook)],
        charts=lambda: [curve_chart(outlook), *(fan_chart(outlook, target) for target in targets)],
    )


def _what_changed(outlook: Outlook, target: str, horizon: int) -> Section:
    parts = outlook.query(
        f"""select part, revision_bp from marts.revision_parts
        where {OF_STUDY} and $model = 'combined'
            and target = $target and horizon_months = $horizon and origin_month = $origin
        order by part != 'market', part""",
        target=target,
        horizon=horizon,
        origin=outlook.forecasts["origin_month"].iloc[0],
    )
    revisions = outlook.query(
        f"""select target, revision_bp from marts.outlook where {OF_MODEL} and horizon_months = $horizon
        and revision_bp is not null order by sort_order""",
        horizon=horizon,
    )
    matured = outlook.query(
        f"""select horizon_months as "months ago", target, forecast_pct as forecast, actual_pct as actual,
            error_bp as "error, bp", random_walk_error_bp as "random walk's",
            case is_inside_80_band when true then 'yes' when false then 'no' end as "in 80% band",
            if(is_backfill, 'afterwards', 'at the time') as issued
        from marts.matured_forecasts
        where {OF_MODEL} and {AT_LISTED_HORIZONS} and target in ('2y', '10y') order by 1, 2 desc"""
    )
    revised = outlook.query(
        """select series, macro_group as "group", strftime(month, '%Y-%m') as month,
            revision_sd as "standard deviations"
        from marts.macro_revisions order by abs(revision_sd) desc limit 8"""
    )
    return Section(
        "What changed",
        [f"Revisions compare each {horizon}-month forecast with the {horizon}-month forecast made a month earlier."],
        [
            Table("Forecasts that have just matured", matured, {"error, bp": "+z.0f", "random walk's": "+z.0f"}),
            Table("The largest macro revisions in the newest vintage", revised),
        ],
        lambda: [
            charts.bars("Revisions since last month", revisions, "bp"),
            charts.bars(
                f"Why the {target} forecast moved", parts, "bp", "The market's move, and each driver's change of view."
            ),
        ],
    )


def _skill(outlook: Outlook, target: str) -> Section:
    league = outlook.query(
        f"""select model, avg(relative_rmse) as "mean RMSE/RW", min(relative_rmse) as best, max(relative_rmse) as worst,
            count(*) filter (round(relative_rmse, 2) > 1) as "cells lost", count(*) as cells
        from marts.accuracy where {OF_STUDY} and {AT_LISTED_HORIZONS} group by 1 order by 2"""
    )
    by_year = outlook.query(
        f"""select horizon_months || ' mo', make_date(period::int, 1, 1), avg(relative_rmse)
        from marts.accuracy_by_period
        where {OF_MODEL} and {AT_LISTED_HORIZONS} and period_type = 'year' and n_forecasts >= 6
        group by horizon_months, period order by horizon_months, period"""
    )
    cumulative = outlook.query(
        f"""select horizon_months || ' mo', target_month, cumulative_gain / horizon_months
        from marts.cumulative_loss where {OF_MODEL} and {AT_LISTED_HORIZONS} and target = $target
        order by horizon_months, 2""",
        target=target,
    )
    coverage = outlook.query(
        f"""select (100 * coverage)::int || '% band', horizon_months as "months ahead", 100 * avg(actual_coverage)
        from marts.band_coverage where {OF_MODEL} group by coverage, horizon_months order by coverage, 2"""
    )
    cells = outlook.forecasts[["target", "horizon_months", "relative_rmse", "dm_p_value"]]
    return Section(
        "How far to trust it",
        [
            "Every figure is out of sample.",
            "A relative RMSE above 1 is a loss to the random walk, which forecasts no change.",
        ],
        [Table("Every model, over all targets and horizons", league)],
        lambda: [
            charts.heat_map("RMSE relative to the random walk", cells, "Blue wins and red loses. * Significant at 5%."),
            charts.lines("Relative RMSE by year of origin", by_year, "mean over targets", baseline=1),
            charts.lines(
                f"{target}: cumulative gain on the random walk",
                cumulative,
                "squared error saved / horizon",
                "Rising is winning.",
                baseline=0,
            ),
            charts.lines("How often the bands held", coverage, "% of outcomes inside", "Over all targets."),
        ],
    )


def _fits(outlook: Outlook) -> Section:
    factors = outlook.query(
        """unpivot (select month, beta0 as level, -beta1 as slope, beta2 as curvature from marts.curve_fits
        where source = $source and curve_model = 'dns' and year(month) >= 1985)
        on level, slope, curvature into name factor value pct order by factor desc, month"""
    )
    errors = outlook.query(
        """select curve_model, date_trunc('year', month), 100 * avg(rmse_pct) from marts.curve_fits
        where source = $source and year(month) >= 1985 group by all order by all"""
    )
    groups = outlook.query(
        f"""select series_group, sum(share_pct) / sum(sum(share_pct)) over () * 100 from marts.importance_by_group
        where {OF_STUDY} and model = 'direct_rf_x' group by 1 order by 2 desc"""
    )
    series = outlook.query(
        f"""select * from (select series, sum(share_pct) / sum(sum(share_pct)) over () * 100 as share
        from marts.importance_by_series where {OF_STUDY} and model = 'direct_rf_x' group by series, series_group
        qualify series_group != 'yields') order by share desc limit 9"""
    )
    note = "Impurity importance in direct_rf_x: what the trees split on, which is not proof of skill."
    return Section(
        "Fits, factors and macro importance",
        charts=lambda: [
            charts.lines("Nelson-Siegel factors", factors[["factor", "month", "pct"]], "%", baseline=0),
            charts.lines("Curve-fitting error", errors, "RMSE, bp, yearly mean"),
            charts.bars("Importance by group", groups, "%", note),
            charts.bars("The most used macro series", series, "%"),
        ],
    )


def curve_sections(outlook: Outlook) -> list[Section]:
    rows = outlook.forecasts
    available = list(rows["target"].unique())
    targets = [target for target in ("2y", "10y", "2s10s") if target in available] or available[:1]
    return [
        _answer(outlook, targets),
        _what_changed(outlook, targets[0], int(rows["horizon_months"].max())),
        _skill(outlook, targets[0]),
        Section("Every forecast", outlook.legend(), outlook.tables()),
        _fits(outlook),
        trading_section(outlook),
    ]
