"""A section for each study that is not about yield forecasts alone."""

from collections.abc import Callable

import pandas as pd

from curvehouse.report import charts
from curvehouse.report.outlook import StudyView
from curvehouse.report.sections import Section, Table

_FIRST_SEED = "seed = (select min(seed) from marts.bond_sampler where study = $study and source = $source)"


def _wide(rows: pd.DataFrame, suffix: str) -> pd.DataFrame:
    """Spread the last column over the values of the one before it."""
    *keys, across, values = rows.columns
    return rows.pivot(index=keys, columns=across, values=values).add_suffix(suffix).reset_index()


def _macro(view: StudyView) -> Section:
    label = "concat_ws(' ', model, nullif(feature_set, 'none'), nullif(target_type, 'direct'))"
    outlook = view.query(
        f"""select target, {label} as model, horizon_months, forecast_pct from marts.macro_outlook
        where study = $study"""
    )
    record = view.query(
        f"""select if(is_real_time, 'real time', 'revised') as data, {label} as model, count(*) as cells,
        avg(relative_rmse) as "mean RMSE/fm", count(*) filter (relative_rmse < 1 and dm_p_value < 0.05) as "clear wins",
        count(*) filter (relative_rmse > 1 and dm_p_value < 0.05) as "clear losses"
        from marts.macro_accuracy where study = $study group by all order by 1, 4"""
    )
    sentences = [
        "Models are scored against the direct factor model, fm. They cover different cells, so compare within one."
    ]
    for vintage, month in view.query(
        "select distinct macro_vintage_month, data_month from marts.macro_outlook where study = $study"
    ).to_numpy():
        sentences.append(
            f"The outlook uses vintage {str(vintage)[:7]}, and its horizons count from {str(month)[:7]}. "
            "Figures are growth in percent at an annual rate; UNRATE is its change in points."
        )

    def skill(is_real_time: bool) -> charts.Chart | None:
        cells = view.query(
            """select target || ' ' || feature_set, horizon_months, relative_rmse, dm_p_value from marts.macro_accuracy
            where study = $study and model = 'random_forest' and target_type = 'direct' and is_real_time = $is_real_time
            order by all""",
            is_real_time=is_real_time,
        )
        title = f"The forest against the factor model, {'in real time' if is_real_time else 'on revised data'}"
        return charts.heat_map(title, cells, "Relative RMSE; blue wins. * Significant at 5%.")

    tables = [Table("Macro outlook", _wide(outlook, " mo")), Table("Track record", record)]
    return Section("Macro forecasts", sentences, tables, lambda: [skill(True), skill(False)])


def _bonds(view: StudyView) -> Section:
    ours = "study = $study and source = $source"
    accuracy = view.query(
        f"""select period, model, maturity_months // 12 as years, avg(r2_os_pct) from marts.bond_return_accuracy
        where {ours} and horizon_months = (select min(horizon_months) from marts.bond_return_accuracy where {ours})
        group by all"""
    )
    premia = view.query(
        f"""select model, origin_month, term_premium_pct, lower_pct, upper_pct from marts.term_premia
        where {ours} and {_FIRST_SEED} and maturity_months = 120 order by all"""
    )
    factors = view.query(
        f"""select model || ' ' || factor, month, mean_pct, lower_pct, upper_pct from marts.latent_factors
        where {ours} and {_FIRST_SEED} order by all"""
    )
    sentences = ["A reconstruction of an arbitrage-free model with latent risks that the curve does not span."]
    if not premia.empty:
        newest = premia[premia["origin_month"] == premia["origin_month"].max()]
        low, high = newest["term_premium_pct"].agg(["min", "max"])
        sentences.append(
            f"In {newest['origin_month'].iloc[0]:%B %Y} its models put the 10-year term premium "
            f"between {low:.2f}% and {high:.2f}%."
        )
    return Section(
        "Bond returns",
        sentences,
        [
            Table(
                "Out-of-sample R-squared at the shortest horizon, %; below 0 loses to the historical mean",
                _wide(accuracy, "y"),
                "z.1f",
            )
        ],
        lambda: [
            charts.lines(
                "10-year term premium, as estimated each month", premia, "%", "Shaded: 90% credible bands.", baseline=0
            ),
            charts.lines(
                "Latent factors", factors, "% a year", "Under the newest posterior, with 90% bands.", baseline=0
            ),
        ],
    )


def _recession_chart(view: StudyView) -> charts.Chart | None:
    rows = view.query(
        """select model, target_month, 100 * probability from marts.recession_probability where study = $study
        and is_real_time
        union all select distinct 'recession', target_month, 100 * is_recession::int from marts.recession_probability
        where study = $study and is_real_time order by 1 desc, 2"""
    )
    return charts.lines("Probability of recession, as given a year earlier", rows, "%")


def _cycle(view: StudyView) -> Section:
    scores = view.query(
        """select model, period, auc as "AUC", brier_score as "Brier", base_rate_brier_score as "base rate's",
        peak_probability as peak from marts.recession_accuracy where study = $study and is_real_time order by all"""
    )
    equations = view.query(
        """select equation, string_agg(printf('%+.2f %s', coefficient, term), ' ' order by term) as "GDP =",
        any_value(adjusted_r2) as "adjusted R2" from marts.gdp_regressions where study = $study group by 1 order by 1"""
    )
    warnings = view.query(
        """select strftime(recession_month, '%Y-%m') as recession, in_sample_lead_months as "in sample",
        real_time_lead_months as "real time", n_false_warnings || ' of ' || n_warnings as "false warnings"
        from marts.gdp_warnings where study = $study and equation = 'b' order by 1"""
    )
    paths = view.query(
        """select if(series = 'gdp', 'detrended GDP', 'equation b'), month, smoothed_value from marts.gdp_paths
        where study = $study and series in ('gdp', 'b') order by all"""
    )
    sentences = [
        *view.recession_sentences(),
        "The GDP equations are in-sample: their smoothing and detrending see ahead.",
    ]
    if view.query("from marts.gdp_signals where study = $study limit 1").empty:
        sentences.append(
            "Left out: the real-time version. It needs the Philadelphia Fed's routputMvQd.xlsx; pass that with --from."
        )
    return Section(
        "The curve and the business cycle",
        sentences,
        [
            Table("Recession probits, in real time", scores, "z.3f"),
            Table("The paper's equations", equations),
            Table("Equation b: months of warning before GDP's peak", warnings),
        ],
        lambda: [
            _recession_chart(view),
            charts.lines("GDP and its in-sample prediction", paths, "standard deviations", baseline=0),
        ],
    )


def _daily(view: StudyView) -> Section:
    summary = view.query(
        """select strategy, 100 * mean_outcome_pct as "bp a day", 100 * lower_pct as "95% low",
        100 * upper_pct as "95% high"
        from marts.daily_direction_summary where study = $study order by strategy like '% less %', strategy"""
    )
    calls = view.query(
        """select sampling, strftime(day, '%Y-%m-%d') as after, count(*) filter (action = 'up') as up,
        count(*) filter (action = 'neutral') as neutral, count(*) filter (action = 'down') as down
        from marts.daily_actions where study = $study and is_next_call group by all order by all"""
    )
    curves = view.query(
        """select sampling, pass_number as pass, 100 * avg(test_outcome_pct) from marts.daily_learning_curves
        where study = $study group by all order by all"""
    )
    clear = summary[(summary["95% low"] > 0) | (summary["95% high"] < 0)]["strategy"]
    verdict = (
        f"Of {len(summary)} intervals, these leave out zero: {', '.join(clear)}."
        if len(clear)
        else "Nothing differs from zero."
    )
    return Section(
        "The next day's direction",
        [f"A CNN-LSTM calls the 10-year yield's next move, beside four simple rules. {verdict}"],
        [
            Table("Mean outcome on the test days, averaged over seeds", summary),
            Table("The call for the day after the span, by number of seeds", calls),
        ],
        lambda: [
            charts.bars("Mean outcome, with 95% intervals", summary, "bp a day"),
            charts.lines("Learning curves", curves, "test outcome, bp a day", baseline=0),
        ],
    )


STUDY_SECTIONS: dict[str, Callable[[StudyView], Section]] = {
    "macro": _macro,
    "bonds": _bonds,
    "cycle": _cycle,
    "daily": _daily,
}


def study_section(view: StudyView, kind: str) -> Section:
    section = STUDY_SECTIONS[kind](view)
    stale = view.query("from results.fits where study = $study and source = $source and is_stale limit 1")
    notes = [] if stale.empty else [f"Some of these results are stale. Run: curvehouse refresh --study {view.study}"]
    return Section(f"{section.title} ({view.study})", [*notes, *section.sentences], section.tables, section.charts)
