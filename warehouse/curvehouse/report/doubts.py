"""Sentences about the months that are held back, and the days that are left out."""

import shlex

from curvehouse.store.connections import Connection
from curvehouse.wording import counted

_N_NAMED = 3


def held_sentences(connection: Connection) -> dict[str, str]:
    """By source: which months wait, why, and what releases them. The first come first, as they may explain the rest."""
    rows = connection.sql(
        """select source, list(strftime(month, '%Y-%m') order by month), list(reason order by month)
        from features.month_closes where is_held group by source order by source"""
    ).fetchall()
    sentences = {}
    for source, months, reasons in rows:
        parts = [
            f"{month} of {source} is held back, and no forecast uses it: {reason}."
            for month, reason in zip(months[:_N_NAMED], reasons, strict=False)
        ]
        if len(months) > _N_NAMED:
            parts.append(f"marts.held_months has {counted(len(months) - _N_NAMED, 'more month')}, to {months[-1]}.")
        parts.append(
            "Load a corrected file, or withdraw the faulty one. If the quotes are right, run "
            f"`curvehouse accept {months[0]} --source {shlex.quote(source)}`."
        )
        sentences[source] = " ".join(parts)
    return sentences


def doubted_day_sentences(connection: Connection, source: str) -> list[str]:
    """About the doubted days that hold no month back."""
    rows = connection.execute(
        """select reason from features.curve_days
        semi join (from marts.doubtful_quotes where not is_holding_month) using (source, quote_date)
        where source = ? order by quote_date desc""",
        [source],
    ).fetchall()
    if not rows:
        return []
    return [f"Left out: {counted(len(rows), 'doubtful day')}, in marts.doubtful_quotes. The newest: {rows[0][0]}."]
