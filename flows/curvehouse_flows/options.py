"""Command-line options that several commands share."""

import re
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from curvehouse.errors import CurvehouseError
from curvehouse.markets import MARKETS, US_RESEARCH_CURVES

DEFAULT_DB = Path("curvehouse.duckdb")

Db = Annotated[Path, Option("--db", envvar="CURVEHOUSE_DB", help="The warehouse file.")]
From = Annotated[
    list[Path] | None, Option("--from", help="Load this file, folder or zip instead of downloading. Repeatable.")
]
Study = Annotated[str | None, Option(help="A built-in study's name, or a study file.")]
Source = Annotated[str | None, Option(help=f"The curve: {', '.join(MARKETS + US_RESEARCH_CURVES)} or your own.")]
Model = Annotated[str | None, Option(help="The model to show. Default: combined.")]
Models = Annotated[str | None, Option(help="Only these models, separated by commas.")]
Horizons = Annotated[str | None, Option(help="Only these horizons in months, separated by commas.")]
Jobs = Annotated[int | None, Option(min=1, help="Worker processes. Default: one a core.")]
Scheduler = Annotated[str | None, Option(help="Fit on the Dask cluster at this address.")]
Prefect = Annotated[bool, Option(help="Run as a Prefect flow. --no-prefect runs the same steps, and starts sooner.")]
Format = Annotated[Literal["table", "csv", "json"], Option("--format", help="How to print the answer.")]
Replace = Annotated[bool, Option("--replace", help="Let these files overrule loaded ones that they contradict.")]


def parse_names(text: str | None) -> tuple[str, ...]:
    return tuple(name.strip() for name in (text or "").split(",") if name.strip())


def parse_horizons(text: str | None) -> tuple[int, ...]:
    if not all(name.isdecimal() and 1 <= int(name) <= 24 for name in parse_names(text)):
        raise CurvehouseError(
            f"--horizons takes months from 1 to 24 separated by commas, such as 1,3, and not {text!r}."
        )
    return tuple(map(int, parse_names(text)))


def parse_month(text: str | None) -> int | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"(\d{4})-(0[1-9]|1[0-2])", text)):
        raise CurvehouseError(f"--as-of takes a month such as 2019-12, and not {text!r}.")
    return 12 * (int(match[1]) - 1970) + int(match[2]) - 1
