"""The section on macro forecasts."""

from curvehouse.report import charts
from curvehouse.report.sections import Section, Table, spread_last_column
from curvehouse.report.views import StudyView

_MODEL_LABEL = "concat_ws(' ', model, nullif(feature_set, 'none'), nullif(target_type, 'direct'))"


def _outlook(view: StudyView) -> Table:
    rows = view.query(
        f"""select target, {_MODEL_LABEL} as model, horizon_months, forecast_pct
        from marts.macro_outlook where study = $study"""
    )
    return Table("Macro outlook", spread_last_column(rows, " mo"))


def _record(view: StudyView) -> Table:
    rows = view.query(
        f"""select if(is_real_time, 'real time', 'revised') as data, {_MODEL_LABEL} as model, count(*) as cells,
            avg(relative_rmse) as "mean RMSE/fm",
            count(*) filter (relative_rmse < 1 and dm_p_value < 0.05) as "clear wins",
            count(*) filter (relative_rmse > 1 and dm_p_value < 0.05) as "clear losses"
        from marts.macro_accuracy where study = $study group by all order by 1, 4"""
    )
    return Table("Track record", rows)


def _skill(view: StudyView, *, is_real_time: bool) -> charts.Chart | None:
    cells = view.query(
        """select target || ' ' || feature_set, horizon_months, relative_rmse, dm_p_value from marts.macro_accuracy
        where study = $study and model = 'random_forest' and target_type = 'direct' and is_real_time = $is_real_time
        order by all""",
        is_real_time=is_real_time,
    )
    title = f"The forest against the factor model, {'in real time' if is_real_time else 'on revised data'}"
    return charts.heat_map(title, cells, "Relative RMSE; blue wins. * Significant at 5%.")


def section(view: StudyView) -> Section:
    sentences = [
        "Models are scored against the direct factor model, fm. They cover different cells, so compare within one."
    ]
    months = view.query("select distinct macro_vintage_month, data_month from marts.macro_outlook where study = $study")
    for vintage, month in months.itertuples(index=False):
        sentences.append(
            f"The outlook uses vintage {vintage:%Y-%m}, and its horizons count from {month:%Y-%m}. "
            "Figures are growth in percent at an annual rate; UNRATE is its change in points."
        )
    return Section(
        "Macro forecasts",
        sentences,
        [_outlook(view), _record(view)],
        lambda: [_skill(view, is_real_time=True), _skill(view, is_real_time=False)],
    )
