"""The commands that read the warehouse out as rows, files or a page."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from curvehouse_flows import options
from curvehouse_flows.options import DEFAULT_DB, Db


def sql(
    query: str,
    db: Db = DEFAULT_DB,
    style: options.Format = "table",
) -> None:
    """Run one read-only query."""
    from curvehouse.report.query import print_query
    from curvehouse.store.connections import reading

    with reading(db) as connection:
        print_query(connection, query, style)


def report(
    db: Db = DEFAULT_DB,
    out: Annotated[Path | None, Option(help="The page to write. Default: beside the warehouse.")] = None,
    study: Annotated[str | None, Option(help="The curve study to lead with. Default: live.")] = None,
    source: options.Source = None,
    model: options.Model = None,
) -> None:
    """Write one self-contained HTML page."""
    from curvehouse.report.page import write_report

    print(write_report(db, out, study, source, model))


def export(
    out: Annotated[Path, Option(help="A new folder, or one that an earlier export wrote.")],
    db: Db = DEFAULT_DB,
    style: Annotated[Literal["parquet", "csv"], Option("--format")] = "parquet",
    all_vintages: Annotated[bool, Option("--all-vintages", help="All of marts.macro, not only its newest.")] = False,
) -> None:
    """Write each mart as a file, and say which are empty."""
    from curvehouse.report.export import empty_marts_text
    from curvehouse.report.export import export as export_marts
    from curvehouse.store.connections import reading

    with reading(db) as connection:
        print(f"Wrote {export_marts(connection, out, style, all_vintages=all_vintages)} marts to {out}")
        if empty := empty_marts_text(connection):
            print(empty)
