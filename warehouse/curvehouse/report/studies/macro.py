"""The section on macro forecasts."""

import pandas as pd

from curvehouse.report import charts
from curvehouse.report.names import model_name, series_name
from curvehouse.report.sections import Section, Table, spread_last_column
from curvehouse.report.views import StudyView

_VARIANT = "concat_ws(' ', nullif(feature_set, 'none'), replace(nullif(target_type, 'direct'), '_', ' '))"


def _named(rows: pd.DataFrame) -> pd.DataFrame:
    """Each model by its plain name, followed by its variant."""
    names = [f"{model_name(model)} {variant}".strip() for model, variant in rows[["model", "variant"]].to_numpy()]
    return rows.assign(model=names).drop(columns="variant")


def _outlook(view: StudyView) -> Table:
    rows = view.query(
        f"""select target, model, {_VARIANT} as variant, horizon_months, forecast_pct
        from marts.macro_outlook where study = $study order by all"""
    )
    rows["target"] = rows["target"].map(series_name)
    return Table("Macro outlook", spread_last_column(_named(rows), " mo"), n_names=2)


def _record(view: StudyView) -> Table:
    rows = view.query(
        f"""select if(is_real_time, 'real time', 'revised') as data, model, {_VARIANT} as variant, count(*) as cells,
            avg(relative_rmse) as "mean error ratio",
            count(*) filter (relative_rmse < 1 and dm_p_value < 0.05) as "clear wins",
            count(*) filter (relative_rmse > 1 and dm_p_value < 0.05) as "clear losses"
        from marts.macro_accuracy where study = $study group by all order by 1, 5"""
    )
    return Table("Track record", _named(rows), n_names=2)


def _skill(view: StudyView, *, is_real_time: bool) -> charts.Chart | None:
    cells = view.query(
        """select target, feature_set, horizon_months, relative_rmse, dm_p_value from marts.macro_accuracy
        where study = $study and model = 'random_forest' and target_type = 'direct' and is_real_time = $is_real_time
        order by all""",
        is_real_time=is_real_time,
    )
    names = [f"{series_name(target)}, {own}" for target, own in cells[["target", "feature_set"]].to_numpy()]
    cells = cells.assign(target=names).drop(columns="feature_set")
    title = f"The forest against the factor model, {'in real time' if is_real_time else 'on revised data'}"
    return charts.heat_map(title, cells, "Error ratios: red is a loss. * marks a clear result.")


def section(view: StudyView) -> Section:
    sentences = [
        "Models are scored against the direct factor model. They cover different cells, so compare within one."
    ]
    months = view.query("select distinct macro_vintage_month, data_month from marts.macro_outlook where study = $study")
    for vintage, month in months.itertuples(index=False):
        sentences.append(
            f"The outlook uses vintage {vintage:%Y-%m}, and its horizons count from {month:%Y-%m}. "
            "Figures are growth in percent at an annual rate; the unemployment rate is its change in points."
        )
    return Section(
        "Macro forecasts",
        sentences,
        [_outlook(view), _record(view)],
        lambda: [_skill(view, is_real_time=True), _skill(view, is_real_time=False)],
    )
