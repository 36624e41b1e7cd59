"""The section on the term premium, fitted curves, and what the macro forest leans on."""

from curvehouse.report import charts
from curvehouse.report.names import model_name, series_name
from curvehouse.report.outlook import Outlook
from curvehouse.report.sections import Section
from curvehouse.report.views import OF_STUDY

_FOREST = "direct_rf_x"


def _charts(outlook: Outlook) -> list[charts.Chart | None]:
    factors = outlook.query(
        """select factor, month as "Month", pct from (
            unpivot (select month, beta0 as "Level", -beta1 as "Slope", beta2 as "Curvature" from marts.curve_fits
                where source = $source and curve_model = 'dns' and year(month) >= 1985)
            on "Level", "Slope", "Curvature" into name factor value pct)
        order by factor desc, month"""
    )
    errors = outlook.query(
        """select curve_model as model, year(month) as "Year", 100 * sqrt(avg(rmse_pct ^ 2)) from marts.curve_fits
        where source = $source and year(month) >= 1985 group by all order by all"""
    )
    groups = outlook.query(
        f"""select series_group as "Group", sum(share_pct) / sum(sum(share_pct)) over () * 100
        from marts.importance_by_group where {OF_STUDY} and model = '{_FOREST}' group by 1 order by 2 desc, 1"""
    )
    series = outlook.query(
        f"""select series as "Series", sum(share_pct) / sum(sum(share_pct)) over () * 100
        from marts.importance_by_series where {OF_STUDY} and model = '{_FOREST}' group by series, series_group
        qualify series_group != 'yields' order by 2 desc, 1 limit 9"""
    )
    premium = outlook.query(
        """select 'Term premium', month as "Month", term_premium_pct from marts.term_premium_history
        where source = $source and maturity_months = 120 and year(month) >= 1985 order by month"""
    )
    hindsight = "The yield less what it would be with no pay for risk, estimated with hindsight."
    note = f"What the trees of “{model_name(_FOREST)}” split on, which is not proof of skill."
    return [
        charts.lines("The 10-year term premium", premium, "%", hindsight, baseline=0),
        charts.lines("The curve's level, slope and curvature", factors, "%", "Nelson-Siegel factors.", baseline=0),
        charts.lines("How closely each curve fits", errors.assign(model=errors["model"].map(model_name)), "error, bp"),
        charts.bars("The forest's inputs, by group", groups, "% of importance", note),
        charts.bars(
            "The economic series that it uses most",
            series.assign(Series=series["Series"].map(series_name)),
            "% of importance",
        ),
    ]


def fits_section(outlook: Outlook) -> Section:
    return Section("The term premium, fitted curves and the forest's inputs", charts=lambda: _charts(outlook))
