"""What a section of the report is made of. The terminal prints its sentences and tables too."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import pandas as pd

from curvehouse.report.query import text_table

if TYPE_CHECKING:
    from curvehouse.report.charts import Chart


def formatted(value: Any, spec: str) -> str:
    return "-" if pd.isna(value) else format(value, spec)


def spread_last_column(rows: pd.DataFrame, suffix: str) -> pd.DataFrame:
    """One column for each value of the column before it. Rows keep their order."""
    *keys, across, values = rows.columns
    wide = rows.pivot(index=keys, columns=across, values=values).add_suffix(suffix).reset_index()
    return rows[keys].drop_duplicates().merge(wide, on=keys)


@dataclass(frozen=True)
class Table:
    title: str
    rows: pd.DataFrame
    spec: str | dict[str, str] = "z.2f"
    """The format of fractional numbers: for all columns, or by column with two decimals for the rest."""
    note: str = ""
    n_names: int = 1
    """How many columns name a row. A narrow screen repeats them beside each group of the others."""

    @property
    def is_number(self) -> list[bool]:
        return [dtype.kind in "iuf" for dtype in self.rows.dtypes]

    @property
    def cells(self) -> list[list[str]]:
        specs = [
            "" if dtype.kind != "f" else self.spec if isinstance(self.spec, str) else self.spec.get(str(name), "z.2f")
            for name, dtype in self.rows.dtypes.items()
        ]
        return [list(map(formatted, row, specs)) for row in self.rows.itertuples(index=False)]

    def text(self) -> str:
        body = text_table(list(self.rows.columns), self.cells, self.is_number)
        return f"{self.title}\n{body}\n{self.note}" if self.note else f"{self.title}\n{body}"


@dataclass(frozen=True)
class Section:
    title: str
    sentences: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    charts: Callable[[], list["Chart | None"]] = list
    """Drawn only for the page."""

    def text(self) -> str:
        tables = (table.text() for table in self.tables if not table.rows.empty)
        return "\n\n".join(filter(None, [self.title, "\n".join(self.sentences), *tables]))


@dataclass(frozen=True)
class Summary:
    """The first screen of the page."""

    title: str
    subtitle: str
    verdict: str
    """The record, in one sentence."""
    notices: list[str]
    tables: list[Table] = field(default_factory=list)
    charts: list["Chart"] = field(default_factory=list)
    sentences: list[str] = field(default_factory=list)
