"""A scenario's outcome, for the terminal."""

from datetime import date

from curvehouse.report.query import text_table
from curvehouse.report.rounding import gap_bp
from curvehouse.store.connections import Connection
from curvehouse_flows.questions.paths import first_day
from curvehouse_flows.questions.scenarios import Outcome

_HEADLINE_TARGETS = ("3m", "2y", "5y", "10y", "30y", "2s10s")
_RECORD = """
    select target, given_target, horizon_months, first_origin_month, n_forecasts, relative_rmse, coverage_80
    from marts.scenario_accuracy
    where study = $study and source = $source and list_contains($targets, target) and relative_rmse is not null
    qualify rank() over (order by abs(horizon_months - $months), horizon_months desc) = 1
    order by list_position($targets, target)"""


def _numbers_table(names: list[str], rows: list[list[str]]) -> str:
    return text_table(names, rows, [False] + [True] * (len(names) - 1))


def _month_table(outcome: Outcome, month: date) -> str:
    rows = [
        [
            row["target"],
            *(f"{row[column]:z.2f}" for column in ("latest_pct", "baseline_pct", "scenario_pct")),
            f"{gap_bp(row['scenario_pct'], row['baseline_pct']):+d}",
            f"{row['lower_80_pct']:z.2f} to {row['upper_80_pct']:z.2f}",
        ]
        for row in outcome.rows
        if row["target_month"] == month
    ]
    names = ["target", "latest", "baseline", "scenario", "difference, bp", "80% band"]
    return f"At the end of {month:%B %Y}\n{_numbers_table(names, rows)}"


def _path_table(outcome: Outcome, targets: list[str]) -> str:
    values = {(row["target_month"], row["target"]): row["scenario_pct"] for row in outcome.rows}
    pinned = {placed.months[-1] for placed in outcome.pins}
    months = [first_day(month) for month in outcome.found.paths.months.tolist() if month % 3 == 2 or month in pinned]
    rows = [[f"{month:%Y-%m}", *(f"{values[month, target]:z.2f}" for target in targets)] for month in months]
    return f"The scenario's path\n{_numbers_table(['month end', *targets], rows)}"


def _record_sentence(connection: Connection, outcome: Outcome, targets: list[str], month: int) -> str:
    found = outcome.found
    rows = connection.execute(
        _RECORD, {"study": found.study, "source": found.source, "targets": targets, "months": found.months_ahead(month)}
    ).fetchall()
    if not rows:
        return "There is no record yet of scenarios on this curve."
    _, given, horizon, first, *_ = rows[0]
    table = _numbers_table(
        ["target", "forecasts", "error against the baseline's", "80% band held"],
        [[target, str(count), f"{ratio - 1:+z.0%}", f"{held:.0%}"] for target, *_, count, ratio, held in rows],
    )
    return f"The record: zero yields {horizon} months on, told the true {given} path, since {first:%Y-%m}\n{table}"


def outcome_text(connection: Connection, outcome: Outcome, month: int | None = None) -> str:
    """The whole curve at ``month``, which is by default the last that is pinned, and the way there and beyond."""
    month = max(placed.months[-1] for placed in outcome.pins) if month is None else month
    pinned = {placed.target.name for placed in outcome.pins}
    every_target = dict.fromkeys(row["target"] for row in outcome.rows)
    targets = [target for target in every_target if target in _HEADLINE_TARGETS or target in pinned]
    title = " ".join(filter(None, ["Scenario", outcome.scenario.name, f"in {outcome.scenario.basis} yields,"]))
    parts = [
        "\n".join([f"{title} {outcome.found.origin_text}", *outcome.sentences]),
        _month_table(outcome, first_day(month)),
        _path_table(outcome, targets),
        _record_sentence(connection, outcome, targets, month),
        "This is a conditional forecast: what has gone with such moves before, and not what they would cause.",
    ]
    return "\n\n".join(parts)
