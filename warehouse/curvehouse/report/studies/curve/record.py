"""How the forecasts have done against no change and the forwards. Errors are pooled by adding their squares."""

import shlex

import pandas as pd

from curvehouse.report import charts
from curvehouse.report.morning.records import BENCHMARKS, pooled_record, tally, verdict
from curvehouse.report.names import model_name, target_name
from curvehouse.report.outlook import Outlook
from curvehouse.report.sections import Section, Table, formatted, spread_last_column
from curvehouse.report.studies.curve.headlines import Headlines
from curvehouse.report.views import AT_LISTED_HORIZONS, OF_MODEL, OF_STUDY, StudyView
from curvehouse.wording import counted

_FEWEST_IN_A_YEAR = 6
_POOLING = "Month-end forecasts of zero yields, with all maturities and slopes pooled."


def _pooled(error: str, benchmark: str) -> str:
    """SQL for the ratio of two root mean squared errors, over all the forecasts of several rows."""
    return f"sqrt(sum(n_forecasts * {error} ^ 2) / nullif(sum(n_forecasts * {benchmark} ^ 2), 0))"


_TO_NO_CHANGE, _TO_FORWARDS = _pooled("rmse_pct", "random_walk_rmse_pct"), _pooled("rmse_pct", "forward_rmse_pct")


def record_in_brief(headlines: Headlines) -> str:
    """One sentence, on the very forecasts of the first screen."""
    rows = headlines.rows.dropna(subset="relative_rmse")
    if rows.empty:
        return "These forecasts have no record yet, against no change or against the forwards."
    results = pooled_record(rows)
    verdicts = [word for ratio, p in BENCHMARKS.values() for word in map(verdict, rows[ratio], rows[p])]
    n_won, n_lost = verdicts.count("wins clearly"), verdicts.count("loses clearly")
    luck = "taken one by one, each result could be luck"
    if n_won or n_lost:
        luck = f"of {len(verdicts)} comparisons it clearly won {n_won or 'none'} and clearly lost {n_lost or 'none'}"
    since = rows["first_origin_month"].min().year
    if headlines.is_simulated:
        luck = "in an invented economy, that is no evidence of skill"
    return f"In a backtest since {since} of the forecasts below, the model {results}; {luck}."


def _sentences(headlines: Headlines) -> list[str]:
    outlook = headlines.outlook
    n_issued = outlook.query(
        f"""select coalesce(max(n_forecasts), 0)::int as n from marts.accuracy_as_issued
        where {OF_MODEL} and not is_backfill"""
    )["n"][0]
    extent = "The whole record is backfilled"
    if n_issued:
        extent = (
            f"But for at most {counted(n_issued, 'month')} of forecasts issued at the time, the record is backfilled"
        )
    known = "from what was known at each date" if outlook.forecasts["is_real_time"].all() else "on revised data"
    sentences = [f"{extent}: computed afterwards, {known}."]
    if headlines.is_simulated:
        sentences.append("It describes an invented economy with a planted signal, and is no evidence of skill.")
    else:
        sentences.append("It is no clean holdout, since the models were chosen with these years' results known.")
    sentences = [
        " ".join(sentences),
        "Each figure is the model's typical error (the root of its mean square) over that of a simple alternative: "
        "0.95 is 5% smaller, and above 1 is a loss. Luck would give a clear result under one time in twenty.",
    ]
    if len(rows := headlines.rows.dropna(subset="relative_rmse")):
        tallies = (
            f"Against {name} the model {tally(rows[ratio], rows[p])}." for name, (ratio, p) in BENCHMARKS.items()
        )
        sentences.append(f"The first page has {counted(len(rows), 'forecast')} with a record. {' '.join(tallies)}")
    cells = outlook.rows("accuracy")
    cells = cells[cells["horizon_months"].isin(outlook.forecasts["horizon_months"])]
    sentences.append(
        f"Over the whole curve, from month ends since {cells['first_origin_month'].min():%B %Y}, it "
        f"{pooled_record(cells)}. The charts of each yield cover the same years."
    )
    return sentences


def _own_record(headlines: Headlines, month: pd.Timestamp) -> Table:
    rows = headlines.at(month).dropna(subset="relative_rmse")
    shown = pd.DataFrame({"Yield": rows["target"].map(target_name), "Typical error, bp": 100 * rows["rmse_pct"]})
    for benchmark, (ratio, p) in BENCHMARKS.items():
        cells = zip(rows[ratio], rows[p], strict=True)
        shown[f"Against {benchmark}"] = [f"{formatted(own, '.2f')} {verdict(own, p_value)}" for own, p_value in cells]
    return Table(f"Past forecasts like those for {month:%B %Y}, in {headlines.basis} yields", shown, ".0f")


def _by_period(outlook: Outlook, benchmark: str, ratio: str) -> Table:
    rows = outlook.query(
        f"""select period as "Made in", horizon_months, {ratio} from marts.accuracy_by_period
        where {OF_MODEL} and {AT_LISTED_HORIZONS} and period_type = 'era' group by all order by all"""
    )
    return Table(f"Against {benchmark}, by period and months ahead", spread_last_column(rows, " mo"), note=_POOLING)


def _league(view: StudyView) -> Table:
    rows = view.query(
        f"""select model as "Model", model as "Code", horizon_months, {_TO_NO_CHANGE} from marts.accuracy
        where {OF_STUDY} and {AT_LISTED_HORIZONS} and model != 'random_walk' group by all order by all"""
    )
    wide = spread_last_column(rows.assign(Model=rows["Model"].map(model_name)), " mo")
    since = view.query(f"select min(first_origin_month) as month from marts.accuracy where {OF_STUDY}")["month"][0]
    title = "Every model against no change" + ("" if pd.isna(since) else f", since {since:%B %Y}")
    return Table(title, wide.sort_values(wide.columns[-1], kind="stable"), note=f"{_POOLING} Above 1 is a loss.")


def _matured(headlines: Headlines) -> Table:
    rows = headlines.outlook.query(
        f"""select target as "Zero yield, %", horizon_months as "Months ago", forecast_pct as "Forecast",
            actual_pct as "Outcome", actual_pct - random_walk_error_bp / 100 as "No change",
            case is_inside_80_band when true then 'yes' when false then 'no' end as "In 80% range",
            if(is_backfill, 'afterwards', 'at the time') as "Issued",
            nullif(concat_ws(', ', if(is_from_withdrawn_file, 'withdrawn file', null),
                if(is_from_corrected_quote, 'corrected quote', null)), '') as "Flag"
        from marts.matured_forecasts
        where {OF_MODEL} and {AT_LISTED_HORIZONS} and list_contains($targets, target)
        order by list_position($targets, target), 2""",
        targets=headlines.charted_targets,
    )
    rows["Zero yield, %"] = rows["Zero yield, %"].map(target_name)
    note = "A flagged forecast was made from data that has since been withdrawn or corrected."
    if rows["Flag"].isna().all():
        rows, note = rows.drop(columns="Flag"), ""
    origin = headlines.outlook.forecasts["origin_month"].iloc[0]
    return Table(f"Forecasts for the end of {origin:%B %Y}, beside what happened", rows, note=note, n_names=2)


def _heat_map(outlook: Outlook, benchmark: str, code: str, ratio: str) -> charts.Chart | None:
    cells = outlook.query(
        f"""select target as "Zero yield", horizon_months, outlook.{ratio}, tests.dm_p_value
        from (from marts.outlook where {OF_MODEL} and {AT_LISTED_HORIZONS}) as outlook
        left join (from marts.model_comparisons where {OF_MODEL} and benchmark = $code) as tests
            using (horizon_months, target)
        order by sort_order, horizon_months""",
        code=code,
    )
    cells["Zero yield"] = cells["Zero yield"].map(target_name)
    return charts.heat_map(f"Each zero yield against {benchmark}", cells, "Red is a loss. * marks a clear result.")


def _by_year(outlook: Outlook, horizon: int) -> charts.Chart | None:
    years = outlook.query(
        f"""select period::int as "Year made", {_TO_NO_CHANGE} as own,
            {_pooled("forward_rmse_pct", "random_walk_rmse_pct")} as forward
        from marts.accuracy_by_period
        where {OF_MODEL} and horizon_months = $horizon and period_type = 'year'
        group by all having max(n_forecasts) >= {_FEWEST_IN_A_YEAR} order by all""",
        horizon=horizon,
    )
    lines = {model_name(outlook.model): "own", model_name("forward"): "forward"}
    rows = pd.concat(years.assign(line=name, ratio=years[column]) for name, column in lines.items())
    title = f"{horizon}-month forecasts against no change, year by year"
    note = "All maturities and slopes pooled. Above the line is a loss."
    return charts.lines(title, rows[["line", "Year made", "ratio"]], "error ratio", note, baseline=1)


def _coverage(outlook: Outlook, horizon: int) -> tuple[charts.Chart | None, Table]:
    rows = outlook.query(
        f"""select target as "Zero yield", horizon_months, round(100 * coverage)::int as level,
            100 * actual_coverage as held
        from marts.band_coverage join features.study_targets using (study, source, target)
        where {OF_MODEL} and horizon_months = $horizon order by sort_order, level""",
        horizon=horizon,
    )
    rows["Zero yield"] = rows["Zero yield"].map(target_name)
    chart = charts.bars(
        f"How often each {horizon}-month 80% range has held",
        rows.loc[rows["level"] == 80, ["Zero yield", "held"]],
        "% of outcomes",
        "The line is the aim, 80%. A bar short of it is a range that was too narrow.",
        target=80,
        spec=".0f",
    )
    every_level = spread_last_column(rows[["Zero yield", "level", "held"]], "% range")
    return chart, Table(f"Each {horizon}-month range: % of outcomes that it held", every_level, ".0f")


def record_section(headlines: Headlines) -> Section:
    outlook = headlines.outlook
    if outlook.forecasts["relative_rmse"].isna().all():
        return Section("The record", ["No forecast has been scored yet."], [_matured(headlines)])
    horizon = int(outlook.forecasts["horizon_months"].max())
    coverage_chart, coverage_table = _coverage(outlook, horizon)
    return Section(
        "The record",
        _sentences(headlines),
        [
            *(_own_record(headlines, month) for month in headlines.months),
            _by_period(outlook, "no change", _TO_NO_CHANGE),
            _by_period(outlook, "the forwards", _TO_FORWARDS),
            coverage_table,
            _league(outlook),
            _matured(headlines),
        ],
        lambda: [
            _heat_map(outlook, "no change", "random_walk", "relative_rmse"),
            _heat_map(outlook, "the forwards", "forward", "relative_rmse_to_forward"),
            _by_year(outlook, horizon),
            coverage_chart,
        ],
    )


def other_study_sections(outlook: Outlook) -> list[Section]:
    """The record in brief of every other study of the same market's curves, such as the yield paper's."""
    others = outlook.query(
        f"""select study, source, bool_and(is_real_time), bool_or(is_stale)
        from marts.accuracy join features.source_conventions using (source)
        where not ({OF_STUDY}) and (source = $source
            or market = (select market from features.source_conventions where source = $source))
        group by all order by all"""
    )
    sections = []
    for study, source, is_real_time, is_stale in others.itertuples(index=False):
        command = shlex.join(["curvehouse", "report", "--study", study, "--source", source, "--out", "study.html"])
        sentences = [f"For a page of its own: {command}"]
        if not is_real_time:
            sentences.insert(0, "Some of its models use revised data that was not known at the time.")
        if is_stale:
            sentences.insert(0, "Some of these results are stale.")
        league = _league(StudyView(outlook.connection, study, source))
        sections.append(Section(f"Yield forecasts of {study}, on {source}", sentences, [league]))
    return sections
