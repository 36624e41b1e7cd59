"""One study's view of the marts, and the sentences that several studies share."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from curvehouse.report.doubts import held_sentences
from curvehouse.report.query import SIMULATED
from curvehouse.store.connections import Connection, scalar

OF_STUDY = "study = $study and source = $source"
OF_MODEL = f"{OF_STUDY} and model = $model"


@dataclass(frozen=True)
class StudyView:
    connection: Connection
    study: str
    source: str

    def query(self, sql: str, **parameters: object) -> pd.DataFrame:
        """Run ``sql``, in which $study, $source and $model stand for this view's own."""
        own = {name: getattr(self, name) for name in ("study", "source", "model") if f"${name}" in sql}
        return self.connection.execute(sql, own | parameters).df()


def recession_sentences(view: StudyView) -> list[str]:
    rows = view.query(
        """select model, target_month, probability, auc, n_false_alarm_months from marts.recession_probability p
        left join (from marts.recession_accuracy where period = 'all') using (study, model)
        where study = $study and p.is_real_time and $source = 'treasury'
        qualify origin_month = max(origin_month) over () order by model"""
    )
    if rows.empty:
        return []
    first: Any = rows.iloc[0]
    sentence = f"The curve's slope puts the chance of being in recession in {first.target_month:%B %Y}"
    sentence += f" at {first.probability:.0%}"
    sentence += "".join(f" ({other:.0%} with the funds rate)" for other in rows["probability"][1:])
    if pd.notna(first.auc):
        sentence += f". Its record: an AUC of {first.auc:.2f}, and "
        sentence += f"{first.n_false_alarm_months:.0f} months of false alarm above 50%"
    return [f"{sentence}."]


def banners(connection: Connection) -> list[str]:
    """What goes first in every view: the last refresh's warning, months held back, and simulated data."""
    last_refresh = connection.sql(
        "select warning from ops.runs where command = 'refresh' order by run_id desc limit 1"
    ).fetchall()
    warnings = [*(text for (text,) in last_refresh if text), *held_sentences(connection).values()]
    lines = [f"WARNING: {text}" for text in warnings]
    if scalar(connection, "select is_simulated from ops.warehouse"):
        lines.append(SIMULATED)
    return lines
