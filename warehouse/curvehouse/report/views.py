"""One study's view of the marts, and the sentences that several studies share."""

import shlex
from dataclasses import dataclass

import pandas as pd

from curvehouse.markets import US_CURVE
from curvehouse.report.doubts import held_sentences
from curvehouse.report.query import SIMULATED
from curvehouse.store.connections import Connection, scalar

OF_STUDY = "study = $study and source = $source"
OF_MODEL = f"{OF_STUDY} and model = $model"
# combined may run at every horizon. The random walk runs at those that the study lists.
AT_LISTED_HORIZONS = (
    f"horizon_months in (select horizon_months from marts.outlook where {OF_STUDY} and model = 'random_walk')"
)


def refresh_command(study: str, source: str) -> str:
    """A plain refresh runs the live study on the Treasury's curve, so any other is named."""
    words = ["curvehouse", "refresh", "--offline"]
    if study != "live":
        words += ["--study", study]
    if (study, source) != ("live", US_CURVE):
        words += ["--source", source]
    return shlex.join(words)


@dataclass(frozen=True)
class StudyView:
    connection: Connection
    study: str
    source: str

    @property
    def advice(self) -> str:
        """What brings it up to date."""
        return f"Run `{refresh_command(self.study, self.source)}`."

    def query(self, sql: str, **parameters: object) -> pd.DataFrame:
        """Run ``sql``, in which $study, $source and $model stand for this view's own."""
        own = {name: getattr(self, name) for name in ("study", "source", "model") if f"${name}" in sql}
        return self.connection.execute(sql, own | parameters).df()


def banners(connection: Connection, source: str | None = None) -> list[str]:
    """What goes first in every view: the last refresh's warning, months held back, and simulated data.

    A view of one curve gives its ``source``, and hears of that curve's held months alone.
    """
    last_refresh = connection.sql(
        "select warning from ops.runs where command = 'refresh' order by run_id desc limit 1"
    ).fetchall()
    held = [text for own, text in held_sentences(connection).items() if source in (None, own)]
    warnings = [*(text for (text,) in last_refresh if text), *held]
    lines = [f"WARNING: {text}" for text in warnings]
    if scalar(connection, "select is_simulated from ops.warehouse"):
        lines.append(SIMULATED)
    return lines
