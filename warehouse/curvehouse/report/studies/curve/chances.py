"""The chances of large moves, counted on the paths from the latest close."""

import pandas as pd

from curvehouse.report.names import target_name
from curvehouse.report.sections import Table
from curvehouse.report.studies.curve.headlines import Headlines
from curvehouse.report.views import OF_STUDY

_MOVES_BP = (-100, -50, 50, 100)


def _chance(share: float) -> str:
    """What no path does can still happen."""
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def chances_table(headlines: Headlines, month: pd.Timestamp) -> Table:
    rows = headlines.at(month).set_index("target")
    drawn = headlines.outlook.query(
        f"""select target, yield_pct from marts.paths
        where {OF_STUDY} and basis = $basis and target_month = $month""",
        basis=headlines.basis,
        month=month.date(),
    )
    record = headlines.outlook.query(
        f"""select target, relative_brier_score, horizon_months from marts.chance_accuracy
        where {OF_STUDY} and timing = 'at'
        qualify row_number() over (partition by target order by abs(horizon_months - $months), horizon_months) = 1""",
        months=(month + pd.offsets.MonthEnd(0) - headlines.as_of).days * 12 / 365,
    ).set_index("target")
    shown = []
    for target in rows.index.intersection(drawn["target"].unique().tolist(), sort=False):
        moves = (100 * (drawn.loc[drawn["target"] == target, "yield_pct"] - rows["latest_pct"][target])).round(4)
        chances = {
            f"{'Down' if move < 0 else 'Up'} over {abs(move)}\N{NO-BREAK SPACE}bp": _chance((moves / move > 1).mean())
            for move in _MOVES_BP
        }
        shown.append({"Yield": target_name(target), **chances, "Record": record["relative_brier_score"].get(target)})
    note = ""
    if len(record):
        note = (
            f"Record: the squared error of such chances, {record['horizon_months'].max()} months ahead and in zero "
            "yields, over that of chances centred on no change. Above 1 is a loss."
        )
    return Table(f"Chances for the end of {month:%B %Y}, from the close", pd.DataFrame(shown), note=note)
