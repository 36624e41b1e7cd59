"""The models that judge closes, run straight in DuckDB: a dbt pass is far slower."""

from functools import cache

import duckdb
import pandas as pd
from jinja2 import Environment

from curvehouse.store.accepting import accept
from curvehouse.store.connections import append
from curvehouse.store.format import SCHEMA
from curvehouse_models.curves.tables import calendar_months, quote_faults
from support import ROOT

MODELS = [
    "stg_files", "stg_conventions", "source_conventions", "stg_svensson_quotes", "stg_curve_quotes", "stg_series",
    "calendar_months", "market_months", "daily_quotes", "quoted_days", "quoted_tenors",
    "quote_faults", "quote_doubts", "curve_days", "month_closes", "closing_quotes", "daily_rates", "held_months",
    "doubtful_quotes",
]  # fmt: skip
SCHEMAS = {"accepted": "ops", "own": "ops", "fitted_curves": "raw"}
FAULT_INPUTS = ["daily_quotes", "quoted_days", "quoted_tenors"]


@cache
def _path(model):
    return next(path for path in (ROOT / "models_sql").rglob(f"{model}.*") if path.suffix in (".sql", ".py", ".csv"))


def _relation(model):
    return f"{_path(model).relative_to(ROOT / 'models_sql').parts[0]}.{model}"


@cache
def _sql(model):
    macros = "".join((ROOT / f"models_sql/macros/{name}.sql").read_text() for name in ("months", "legs", "tenors"))
    template = Environment().from_string(macros + _path(model).read_text())
    return template.render(
        ref=_relation, source=lambda name, table: f"{SCHEMAS.get(name, name)}.{table}", config=lambda **_: ""
    )


class Closes:
    """A warehouse in memory. Curves are frames with a row a day and a column a tenor in months."""

    def __init__(self, *files, source="treasury"):
        self.connection, self.source, self.n_files = duckdb.connect(config={"threads": 1}), source, 0
        self.connection.execute(f"{SCHEMA}; create schema staging; create schema features; create schema marts")
        self.connection.execute("create schema seeds")
        self.connection.execute("create table seeds.markets as from read_csv(?)", [str(_path("markets"))])
        self.load(*files)

    def load(self, *files):
        for curve in files:
            self.n_files += 1
            rows = curve.rename_axis(index="quote_date", columns="maturity_months").stack().dropna().rename("yield_pct")
            append(self.connection, "raw.curve_quotes", rows.reset_index().assign(file_id=self.n_files, kind="par"))
            self.connection.execute(
                """insert into ops.files by name select file_id, file_id || '.csv' as file_name, '' as sha256,
                ? as source, min(quote_date) as first_date, max(quote_date) as last_date, 1 as run_id
                from raw.curve_quotes where file_id = ? group by file_id""",
                [self.source, self.n_files],
            )
        return self.build()

    def accept(self, *labels):
        [(run_id,)] = self.rows("select count(*) + 1 from ops.accepted_quotes")
        accept(self.connection, labels, None, run_id)
        return self.build()

    def build(self):
        for model in MODELS:
            if model == "quote_faults":
                inputs = (self.connection.table(_relation(name)).df() for name in FAULT_INPUTS)
                self.connection.register("computed", quote_faults(*inputs))
            if model == "calendar_months":
                months = (
                    "select distinct source, date_trunc('month', quote_date) as month from staging.stg_curve_quotes"
                )
                inputs = (self.connection.sql(query).df() for query in (months, "from features.source_conventions"))
                self.connection.register("computed", calendar_months(*inputs))
            query = "from computed" if _path(model).suffix == ".py" else _sql(model)
            self.connection.execute(f"create or replace table {_relation(model)} as {query}")
        return self

    def rows(self, query):
        return self.connection.sql(query).fetchall()

    @property
    def held(self):
        return dict(self.rows("select strftime(month, '%Y-%m'), reason from marts.held_months order by 1"))

    @property
    def complete(self):
        """The closes that models see, laid out like a file."""
        rows = self.connection.sql("from features.closing_quotes where is_complete").df()
        curve = rows.pivot(index="quote_date", columns="maturity_months", values="yield_pct")
        return curve.set_axis(pd.DatetimeIndex(curve.index).as_unit("s")).rename_axis(index=None, columns=None)
