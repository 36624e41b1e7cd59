"""The section on recessions and GDP."""

from curvehouse.report import charts
from curvehouse.report.names import model_name
from curvehouse.report.recession import MIN_RECESSIONS_FOR_AUC, recession_sentences
from curvehouse.report.sections import Section, Table
from curvehouse.report.views import StudyView


def _recession_chart(view: StudyView) -> charts.Chart | None:
    rows = view.query(
        """with given as (from marts.recession_probability where study = $study and is_real_time)
        select model, target_month as "Month", 100 * probability from given
        union all select distinct 'Actual', target_month, 100 * is_recession::int from given
        order by all"""
    )
    rows["model"] = rows["model"].map(model_name)
    note = "Actual is 100 in a recession."
    return charts.lines("Probability of recession, as given a year earlier", rows, "%", note, spec=".0f")


def section(view: StudyView) -> Section:
    scores = view.query(
        """select model, period, n_recessions as recessions, n_missed_recessions as missed,
        n_false_alarms as "false alarms", case when n_recessions >= $enough then auc end as "AUC",
        brier_score as "Brier", base_rate_brier_score as "base rate's", peak_probability as peak
        from marts.recession_accuracy where study = $study and is_real_time order by all""",
        enough=MIN_RECESSIONS_FOR_AUC,
    )
    scores["model"] = scores["model"].map(model_name)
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
        """select if(series = 'gdp', 'Detrended GDP', 'Equation b'), month as "Month", smoothed_value
        from marts.gdp_paths where study = $study and series in ('gdp', 'b') order by all"""
    )
    sentences = [
        *recession_sentences(view),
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
            Table("Recession probits, in real time", scores, "z.3f", n_names=2),
            Table("The paper's equations", equations),
            Table("Equation b: months of warning before GDP's peak", warnings),
        ],
        lambda: [
            _recession_chart(view),
            charts.lines("GDP and its in-sample prediction", paths, "standard deviations", baseline=0),
        ],
    )
