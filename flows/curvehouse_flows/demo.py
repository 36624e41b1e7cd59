"""The demo: a refresh of a simulated economy, with a scenario and a portfolio."""

import shlex
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from curvehouse.markets import US_CURVE
from curvehouse.portfolios.stored import portfolio_sections
from curvehouse.report.console import outlook_text
from curvehouse.sources.simulated import write_economy
from curvehouse.store.connections import reading
from curvehouse.store.named_files import NamedFile
from curvehouse_flows.launch import launch
from curvehouse_flows.questions.loaded_scenarios import scenario_file
from curvehouse_flows.questions.paths import read_paths
from curvehouse_flows.questions.portfolios import portfolio_file
from curvehouse_flows.questions.scenarios import Outcome, apply_scenario, read_scenario
from curvehouse_flows.request import Request

_SCENARIO, _PORTFOLIO = "cuts", "ladder"
_RATE_CUTS = """date,3m
2018-06,-100bp
2018-12,-175bp
"""
_INVENTED_BONDS = """coupon,maturity,par
4.5,2020-02-15,2000000
5,2023-02-15,2000000
5.5,2028-02-15,2000000
6,2043-02-15,1000000
"""


def _examples(folder: Path) -> tuple[NamedFile, ...]:
    (cuts := folder / "cuts.csv").write_text(_RATE_CUTS, encoding="utf-8")
    (bonds := folder / "ladder.csv").write_text(_INVENTED_BONDS, encoding="utf-8")
    return scenario_file(_SCENARIO, cuts, None, None), portfolio_file(_PORTFOLIO, bonds, None)


def build_demo(db: Path, jobs: int | None, *, prefect: bool) -> Path | None:
    """Returns the report's path."""
    with TemporaryDirectory() as name:
        economy = Path(name, "economy")
        write_economy(economy, first="1998-01", first_vintage="2009-12", last="2017-12", seed=0)
        request = Request(db, command="demo", paths=(economy,), named_files=_examples(Path(name)), jobs=jobs)
        return launch(request, prefect=prefect).page


def _scenario_text(outcome: Outcome) -> str:
    results = [
        f"The {row['target']} is then {row['scenario_pct']:.2f}% in {row['target_month']:%B %Y}, "
        f"against {row['baseline_pct']:.2f}% in the outlook."
        for row in outcome.rows
        if row["target"] in ("2y", "10y") and row["target_month"] == date(2018, 12, 1)
    ]
    return "\n".join([f"Scenario {_SCENARIO}", *outcome.sentences, *results])


def demo_text(db: Path, page: Path | None) -> str:
    with reading(db) as connection:
        outcome = apply_scenario(read_paths(connection), read_scenario(connection, [_SCENARIO]))
        portfolios = portfolio_sections(connection, US_CURVE)
        parts = [
            outlook_text(connection),
            _scenario_text(outcome),
            *("\n".join([section.title, *section.sentences]) for section in portfolios),
        ]
    questions = [
        "chance 10y --above 6.5 --at 2018-12",
        f"scenario {_SCENARIO}",
        f"portfolio {_PORTFOLIO} --scenario {_SCENARIO}",
    ]
    suggestions = "".join(f"\n  curvehouse {question} --db {shlex.quote(str(db))}" for question in questions)
    closing = f"All of this is simulated, and its record is no evidence of skill. Try:{suggestions}"
    return "\n\n".join([*parts, closing, f"Warehouse: {db.expanduser().resolve()}\nReport: {page}"])
