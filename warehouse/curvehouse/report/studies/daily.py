"""The section on the next day's direction."""

from curvehouse.report import charts
from curvehouse.report.sections import Section, Table
from curvehouse.report.views import StudyView


def section(view: StudyView) -> Section:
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
    summary["strategy"] = summary["strategy"].str.replace("_", " ")
    curves["sampling"] = curves["sampling"].str.replace("_", " ")
    calls["sampling"] = calls["sampling"].str.replace("_", " ")
    clear = summary[(summary["95% low"] > 0) | (summary["95% high"] < 0)]["strategy"]
    verdict = "Nothing differs from zero."
    if len(clear):
        verdict = f"Of {len(summary)} intervals, these leave out zero: {', '.join(clear)}."
    return Section(
        "The next day's direction",
        [f"A CNN-LSTM calls the 10-year yield's next move, beside four simple rules. {verdict}"],
        [
            Table("Mean outcome on the test days, averaged over seeds", summary),
            Table("The call for the day after the span, by number of seeds", calls, n_names=2),
        ],
        lambda: [
            charts.bars("Mean outcome, with 95% intervals", summary, "bp a day", spec="z.2f"),
            charts.lines("Learning curves", curves, "test outcome, bp a day", baseline=0),
        ],
    )
