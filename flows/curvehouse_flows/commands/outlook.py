"""The command that prints the forecasts."""

import re
from contextlib import suppress
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from curvehouse.errors import CurvehouseError
from curvehouse_flows import options
from curvehouse_flows.options import DEFAULT_DB, Db

if TYPE_CHECKING:
    from curvehouse.report.morning.screen import Choice, Screen
    from curvehouse.report.outlook import Outlook

_MONTH, _DAY = r"\d{4}-\d\d", r"\d{4}-\d\d-\d\d"


def _date(text: str, pattern: str, refusal: str) -> date:
    """A month stands for its first day."""
    if re.fullmatch(pattern, text):
        with suppress(ValueError):
            return date.fromisoformat(f"{text}-01" if re.fullmatch(_MONTH, text) else text)
    raise CurvehouseError(f"{refusal}, and not {text!r}.")


def _replay(found: "Outlook", as_of: str, choice: "Choice") -> "Screen":
    from curvehouse.report.morning.replay import day_replay, month_replay

    day = _date(as_of, f"{_MONTH}|{_DAY}", "--as-of takes a month such as 2024-03 or a day such as 2026-06-24")
    if re.fullmatch(_MONTH, as_of):
        from curvehouse_flows.repricing import reprice

        return month_replay(found, day, choice, partial(reprice, found.connection, choice.basis_or_par))
    if found.model != "combined":
        raise CurvehouseError(
            f"{found.model} forecasts from month ends only. Give --as-of a month, such as {day:%Y-%m}."
        )
    return day_replay(found, day, choice)


def outlook(
    db: Db = DEFAULT_DB,
    study: Annotated[str | None, Option(help="The study to show. Default: live.")] = None,
    source: options.Source = None,
    model: options.Model = None,
    shows_all: Annotated[bool, Option("--all", help="Every target, at every month end.")] = False,
    basis: Annotated[Literal["par", "zero"] | None, Option(help="The kind of yield. Default: par.")] = None,
    to: Annotated[str | None, Option(metavar="YYYY-MM", help="Only the forecasts for this month's end.")] = None,
    month_end: Annotated[bool, Option("--month-end", help="From the last month end, not the latest close.")] = False,
    as_of: Annotated[
        str | None,
        Option(metavar="YYYY-MM[-DD]", help="Replay a past month's or day's outlook as published."),
    ] = None,
    style: options.Format = "table",
) -> None:
    """The forecasts from the latest close, with bands, forwards, the Fed's path, what changed and the record."""
    from curvehouse.report.console import NO_FORECASTS, newest_screen, outlook_text, print_screen
    from curvehouse.report.morning.screen import Choice
    from curvehouse.report.outlook import find_outlook
    from curvehouse.store.upgrading import reading_upgraded

    if month_end and as_of is not None:
        raise CurvehouseError("--as-of already says which outlook to show. Leave out --month-end.")
    choice = Choice(basis, None if to is None else _date(to, _MONTH, "--to takes a month such as 2026-12"), shows_all)
    with reading_upgraded(db) as connection:
        if found := find_outlook(connection, study, source, model):
            screen = (
                newest_screen(found, choice, month_end=month_end) if as_of is None else _replay(found, as_of, choice)
            )
            print_screen(found, screen, style)
        elif style == "table":
            print(outlook_text(connection))
        else:
            raise CurvehouseError(NO_FORECASTS)
