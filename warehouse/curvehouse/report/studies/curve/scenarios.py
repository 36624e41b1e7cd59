"""A section for each scenario that the user has loaded on this curve."""

import pandas as pd

from curvehouse.report import charts
from curvehouse.report.names import is_yield, model_name, target_name
from curvehouse.report.rounding import gap_bp
from curvehouse.report.sections import Section, Table
from curvehouse.report.studies.curve.headlines import Headlines
from curvehouse.report.studies.curve.ranges import range_text

_LINE = "In the scenario"


def _table(rows: pd.DataFrame, month: pd.Timestamp) -> Table:
    rows = rows[rows["target_month"] == month]
    shown = pd.DataFrame(
        {
            "Yield, %": rows["target"].map(target_name),
            "Forecast": rows["baseline_pct"],
            _LINE: rows["scenario_pct"],
            "Gap, bp": list(map(float, map(gap_bp, rows["scenario_pct"], rows["baseline_pct"]))),
            "Its 80% range": [range_text(row, 80) for row in rows.itertuples()],
        }
    )
    return Table(f"At the end of {month:%B %Y}", shown, {"Gap, bp": "+z.0f"})


def _chart(title: str, rows: pd.DataFrame, x: str) -> charts.Chart | None:
    band = {"80% low": rows["lower_80_pct"], "80% high": rows["upper_80_pct"]}
    lines = [
        pd.DataFrame({"line": model_name("combined"), x: rows[x], "value": rows["baseline_pct"]}),
        pd.DataFrame({"line": _LINE, x: rows[x], "value": rows["scenario_pct"], **band}),
    ]
    return charts.lines(title, pd.concat(lines), "%", "Shaded: the 80% range in the scenario.")


def _section(headlines: Headlines, name: str, remarks: str) -> Section:
    rows = headlines.outlook.query(
        """select *, target as "Maturity", target_month as "Month"
        from marts.scenario_outlook join features.study_targets using (study, source, target)
        where scenario = $name order by sort_order, target_month""",
        name=name,
    )
    if rows.empty:
        return Section(f"Scenario: {name}", [f"It could not be applied. {remarks}"])
    far, lead = headlines.months[-1], headlines.charted_targets[-1]
    about = (
        "This is what has tended to go with such a path, and not what it would cause. "
        f"The figures are {rows['basis'][0]} yields."
    )
    curve = rows[(rows["target_month"] == far) & rows["target"].map(is_yield)]
    return Section(
        f"Scenario: {name}",
        [remarks, about],
        [_table(rows[rows["target"].isin(headlines.targets)], month) for month in headlines.months],
        lambda: [
            _chart(f"The curve in {far:%B %Y}", curve, "Maturity"),
            _chart(f"{target_name(lead)}, month by month", rows[rows["target"] == lead], "Month"),
        ],
    )


def scenario_sections(headlines: Headlines) -> list[Section]:
    loaded = headlines.outlook.query("select scenario, remarks from marts.scenarios where source = $source order by 1")
    return [_section(headlines, name, remarks) for name, remarks in loaded.itertuples(index=False)]
