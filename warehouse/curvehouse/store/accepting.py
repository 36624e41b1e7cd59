"""Record that the user vouches for doubted quotes."""

from collections.abc import Sequence

from curvehouse.errors import CurvehouseError
from curvehouse.store.connections import Connection

_DOUBTED = """
    select source, quote_date, true as is_close, strftime(month, '%Y-%m') as label, reason from marts.held_months
    union all
    select source, quote_date, false, quote_date::varchar, reason from features.curve_days where not is_trusted
    order by source, label"""
_N_LISTED = 12


def accept(connection: Connection, labels: Sequence[str], source: str | None, run_id: int) -> list[str]:
    """Accept held months (YYYY-MM) and doubted days (YYYY-MM-DD) as they stand. Returns a sentence for each.

    The label ``all`` stands for every held month.
    """
    doubted = connection.sql(_DOUBTED).df()
    if source is not None:
        doubted = doubted[doubted["source"] == source]
    held = doubted[doubted["is_close"]]
    sentences = []
    for label in dict.fromkeys(labels):
        chosen = held if label == "all" else doubted[doubted["label"] == label]
        if chosen.empty:
            months = ", ".join((held["label"] + " of " + held["source"]).tail(_N_LISTED))
            raise CurvehouseError(
                f"Nothing is doubted for {label!r}{'' if source is None else f' in {source!r}'}. Give a month as "
                f"YYYY-MM or a day as YYYY-MM-DD. Months held back: {months or 'none'}."
            )
        if len(sources := chosen["source"].unique()) > 1:
            raise CurvehouseError(f"{label!r} is doubted in {', '.join(sources)}. Choose one with --source.")
        for day in chosen.to_dict("records"):
            connection.execute(
                """insert into ops.accepted_quotes by name
                select source, quote_date, maturity_months, yield_pct, ? as is_close, ? as run_id
                from features.daily_quotes where source = ? and quote_date = ?
                except from ops.accepted_quotes""",
                [day["is_close"], run_id, day["source"], day["quote_date"]],
            )
            sentences.append(f"Accepted {day['label']} of {day['source']}, although {day['reason']}.")
    return sentences
