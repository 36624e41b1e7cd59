"""The commands that put questions to the paths."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from curvehouse.errors import CurvehouseError
from curvehouse_flows import options
from curvehouse_flows.options import DEFAULT_DB, Db

if TYPE_CHECKING:
    from curvehouse.store.connections import Connection
    from curvehouse_flows.questions.paths import StudyPaths

_Study = Annotated[str | None, Option(help="The study whose paths to use. Default: live.")]


def _print(
    connection: "Connection", style: options.Format, found: "StudyPaths", text: str, rows: list[dict[str, Any]]
) -> None:
    import pandas as pd

    from curvehouse.report.query import print_for_programs
    from curvehouse.report.views import banners

    lines = [*found.cautions, *banners(connection, found.source), text]
    if style == "table":
        print(*lines, sep="\n")
    else:
        print_for_programs(connection, pd.DataFrame(rows), lines, style)


def chance(
    target: Annotated[str, Argument(help="A yield, slope or butterfly, such as 10y, 2s10s or 3m10y.")],
    above: Annotated[str | None, Option(help="A level in percent (5), or a change from now (+50bp).")] = None,
    below: Annotated[str | None, Option(help="The same, for the other side.")] = None,
    at: Annotated[str | None, Option(help="At the end of this month: 2026-12, or +6m.")] = None,
    by: Annotated[str | None, Option(help="At any month end up to this one.")] = None,
    basis: Annotated[Literal["par", "zero"], Option(help="The kind of yield.")] = "par",
    db: Db = DEFAULT_DB,
    study: _Study = None,
    source: options.Source = None,
    style: options.Format = "table",
) -> None:
    """The probability that a target is above or below a level, with the record of such probabilities."""
    from curvehouse.store.upgrading import reading_upgraded
    from curvehouse_flows.questions.chance import Question, answer, answer_text
    from curvehouse_flows.questions.paths import read_paths

    if (above is None) == (below is None) or (at is None) == (by is None):
        raise CurvehouseError("Give one of --above and --below, and one of --at and --by: 10y --above 5 --at +6m.")
    side: Literal["above", "below"] = "above" if below is None else "below"
    question = Question(target, side, above or below or "", "at" if by is None else "by", at or by or "", basis)
    with reading_upgraded(db) as connection:
        found = read_paths(connection, study, source)
        row = answer(connection, found, question)
        _print(connection, style, found, answer_text(found, row), [row])


def scenario(
    file: Annotated[str | None, Argument(help="A scenario file, or the name of one that was loaded.")] = None,
    settings: Annotated[
        list[str] | None,
        Option("--set", help="TARGET=VALUE@WHEN, such as 3m=2.60@2026-12 or 10y=+50bp@2027Q1. Repeatable."),
    ] = None,
    basis: Annotated[Literal["par", "zero"] | None, Option(help="The kind of yield. Default: par.")] = None,
    at: Annotated[str | None, Option(help="Show the curve at this month's end. Default: the last pinned.")] = None,
    db: Db = DEFAULT_DB,
    study: _Study = None,
    source: options.Source = None,
    style: options.Format = "table",
) -> None:
    """The whole curve if some yields or slopes take the values that you set, and how unlikely that is."""
    from curvehouse.store.upgrading import reading_upgraded
    from curvehouse_flows.questions.paths import first_day, read_paths
    from curvehouse_flows.questions.scenario_text import outcome_text
    from curvehouse_flows.questions.scenarios import apply_scenario, read_scenario

    with reading_upgraded(db) as connection:
        asked = read_scenario(connection, [*([] if file is None else [file]), *(settings or [])], basis)
        found = read_paths(connection, study, source or asked.source)
        month = None if at is None else found.month("--at", at)
        outcome = apply_scenario(found, asked)
        text = outcome_text(connection, outcome, month) if style == "table" else "\n".join(outcome.sentences)
        rows = [row for row in outcome.rows if month is None or row["target_month"] == first_day(month)]
        _print(connection, style, found, text, rows)
