"""The command that values holdings."""

from typing import Annotated

from typer import Argument, Option

from curvehouse_flows import options
from curvehouse_flows.options import DEFAULT_DB, Db


def portfolio(
    file: Annotated[str, Argument(help="Holdings with a coupon, maturity and par each, or a loaded portfolio's name.")],
    scenario: Annotated[
        list[str] | None,
        Option(help="A setting such as 3m=2.60@2026-12 (repeatable), a scenario file, or a loaded scenario's name."),
    ] = None,
    db: Db = DEFAULT_DB,
    study: Annotated[str | None, Option(help="The study whose paths to use. Default: live.")] = None,
    source: options.Source = None,
    style: options.Format = "table",
) -> None:
    """The price, risk and return of government bonds: a row for each holding, and a total."""
    from curvehouse.portfolios.record import record_sentences
    from curvehouse.report.query import print_for_programs
    from curvehouse.report.views import banners
    from curvehouse.store.upgrading import reading_upgraded
    from curvehouse_flows.questions.paths import read_paths
    from curvehouse_flows.questions.portfolios import find_portfolio, value
    from curvehouse_flows.questions.scenarios import apply_scenario, read_scenario

    notes: list[str] = []
    with reading_upgraded(db) as connection:
        held = find_portfolio(connection, file, notes)
        found = read_paths(connection, study, source or held.source)
        outcome = apply_scenario(found, read_scenario(connection, scenario)) if scenario else None
        valuation = value(connection, held, found, outcome.zero if outcome else None)
        cautions = [*found.cautions, *banners(connection, found.source), *notes]
        remarks = record_sentences(connection, valuation)
        if outcome:
            remarks += [*outcome.sentences, "A scenario is a conditional forecast, and not a causal effect."]
        if style == "table":
            print(*cautions, valuation.text(remarks), sep="\n")
        else:
            print_for_programs(connection, valuation.rows(), [*cautions, *valuation.omissions(), *remarks], style)
