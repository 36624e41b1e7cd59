"""The command that shows the product on a simulated economy."""

from pathlib import Path
from typing import Annotated

from typer import Option

from curvehouse_flows import options


def demo(
    db: Annotated[Path, Option(help="The demo's own warehouse file.")] = Path("demo.duckdb"),
    jobs: options.Jobs = None,
    prefect: options.Prefect = True,
) -> None:
    """Show an outlook, a scenario and a portfolio on a simulated economy, with no network."""
    from curvehouse_flows.preparing import preparing_ahead

    with preparing_ahead(jobs):  # first, so that the helpers work while the rest is imported
        from curvehouse_flows.demo import build_demo, demo_text

        page = build_demo(db, jobs, prefect=prefect)
    print(demo_text(db, page))
