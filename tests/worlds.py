"""Two simulated worlds that part after June 2014, and a small study of every method to run in them."""

import pickle
import shutil
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import numpy as np

import support
from curvehouse.sources.simulated import write_economy
from curvehouse.store import dbt
from curvehouse.store.checkpoints import Checkpoints
from curvehouse.store.connections import writing
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.runner import Runner
from curvehouse_flows.engine.tasks import Scope, fits_of
from curvehouse_flows.engine.workers import local_processes
from curvehouse_flows.planning import plan_study
from curvehouse_flows.studies import validate
from curvehouse_models.forecasters import Forecast, Forecaster, registry
from curvehouse_models.forecasters.factors import FactorAutoregression
from curvehouse_models.macro.learners import LEARNERS
from curvehouse_models.walk_forward import month_index


@dataclass(frozen=True, kw_only=True)
class OnAnIndicator(Forecaster):
    inputs: tuple[str, ...] = ("pmi",)

    def forecast(self, known, horizon, *, seed):
        pmi = known.inputs["pmi"]
        return Forecast(known.values[-1] + np.nanmean(pmi.latest) + pmi.values.mean())


PLUGINS = {"on_pmi": OnAnIndicator(), "pooled_ar": FactorAutoregression(curve_model="dnss_pooled")}
SWARMS = ("dnss_ar_pso", "dnss_rf_pso", "dnss_rf_pso_x")
LAST_ORIGIN = month_index("2014-06")


def since(month):
    return {"first_origin": month, "first_scored_origin": month}


CURVE = since("2014-05") | {"horizons": [3], "forest": {"trees": 5}, "window_months": 60}
STUDIES = {
    **{name: CURVE | {"models": [name]} for name in [*registry.BUILT_IN, "on_pmi"] if name not in SWARMS},
    **{f"{name}_on_f": CURVE | since("2014-06") | {"models": [f"{name}_on_f"]} for name in LEARNERS},
    "random_forest_on_x_marx_level": CURVE | {"models": ["random_forest_on_x_marx_level"]},
    "swarms": CURVE | {"models": SWARMS, "source": "short", "min_window_months": 36},
    "combined and its record": CURVE
    | since("2011-06")
    | {"models": ["combined"], "recession_probability": True, "targets": ["7y", "3m10y", "2s5s10s"]}
    | {"record_from": "2010-06", "every_horizon": True, "term_premium": True},
    "a blend": CURVE | since("2011-06") | {"models": ["combined"], "members": ["anchored", "forward_momentum"]},
    "tuned forest": CURVE
    | {"models": ["dns_rf_x"], "tuning": {"first_target": "2014-01", "last_target": "2014-05", "trees": 3}},
    "macro learners": since("2014-05")
    | {
        "kind": "macro",
        "first_real_time_origin": "2014-06",
        "cells": [
            {"models": ["ar", "fm", *LEARNERS], "targets": ["UNRATE"], "horizons": [2]},
            {
                "models": ["random_forest"],
                "feature_sets": ["F-X-MARX-Level", "MAF"],
                "targets": ["CPIAUCSL"],
                "target_types": ["path_average"],
                "horizons": [2],
            },
        ],
    },
    "macro record": since("2012-01")
    | {
        "kind": "macro",
        "first_real_time_origin": "2012-01",
        "cells": [{"models": ["ar"], "targets": ["UNRATE"], "horizons": [3]}],
    },
    "bonds": since("2014-05") | {"kind": "bonds", "models": ["m0", "lf010"], "horizons": [3], "particles": 200},
    "cycle": since("2014-05") | {"kind": "cycle", "models": ["real_time", "probit"], "first_month": "1998-01"},
    "daily": {"kind": "daily", "models": ["uniform"], "seeds": [0], "first_day": "2013-09-01", "passes": 1},
}
# These use later or revised data on purpose, and must say so.
IN_HINDSIGHT = {
    "pooled": CURVE | {"models": ["pooled_ar"], "first_origin": "2014-11", "first_scored_origin": "2014-11"},
    "revised forest": CURVE | since("2014-11") | {"models": ["direct_rf_x"], "macro": "2015-06"},
    "revised macro": since("2012-06")
    | {
        "kind": "macro",
        "revised_vintage": "2015-06",
        "cells": [{"data": "revised", "models": ["ar"], "targets": ["UNRATE"], "horizons": [3]}],
    },
    "cycle paper": since("2014-05")
    | {
        "kind": "cycle",
        "models": ["paper"],
        "first_month": "1998-01",
        "last_learning_month": "2008-12",
        "last_month": "2014-06",
    },
}
LAST_IN_HINDSIGHT = month_index("2014-12")

MORE_DATA = """
    insert into raw.gdp_vintages select s.file_id, e.vintage_month, s.observation_date, s.value from raw.series s
        join raw.macro_editions e on s.observation_date < e.vintage_month - interval 4 month where s.series = 'GDPC1';
    -- An indicator that comes out three days after its month, and is revised a month later.
    insert into raw.indicators select file_id, 'pmi', observation_date, last_day(observation_date) + 3 + 30 * revision,
        value / 100 + revision / 10 from raw.series, (values (0), (1)) t (revision) where series = 'UMCSENT';
    -- The funds rate comes out a day late, and a survey in the middle of its quarter.
    insert into raw.indicators select file_id, 'funds_rate', quote_date, quote_date + 1, yield_pct + 0.1
        from raw.curve_quotes where maturity_months = 3;
    insert into raw.indicators select file_id, 'spf_bill_' || ahead, observation_date, observation_date + 40,
        value + ahead / 10 from raw.series, range(5) t (ahead)
        where series = 'FEDFUNDS' and month(observation_date) % 3 = 1;
    insert into ops.own_targets values ('7y'), ('3m10y'), ('2s5s10s');
    set variable n = (select max(rowid) + 1 from raw.macro_values);
"""
ANOTHER_FUTURE = """
    update raw.curve_quotes set yield_pct = yield_pct + 0.05 + maturity_months / 3600 where quote_date >= '2014-07-01';
    update raw.series set value = if(series = 'USREC', 1 - value, value + 1)
        where observation_date >= case series when 'USREC' then date '2012-07-01' when 'FEDFUNDS' then '2014-06-01'
        else '2014-07-01' end
        or series = 'GDPC1';
    update raw.gdp_vintages set value = value + year(quarter) % 3 * 99 where vintage_month >= '2014-06-01';
    update raw.indicators set value = value + 1 where known_date >= '2014-07-01';
    -- Every figure is revised from vintage 2014-06 on.
    set variable cut = 1000 * datediff('month', date '1970-01-01', date '2014-06-01');
    insert into raw.macro_values select series, month, value * (1 + month(month) / 50),
        greatest(valid_from, getvariable('cut')), valid_to from raw.macro_values where valid_to > getvariable('cut');
    delete from raw.macro_values where valid_from >= getvariable('cut') and rowid < getvariable('n');
    update raw.macro_values set valid_to = least(valid_to, getvariable('cut')) where rowid < getvariable('n');
    update raw.macro_editions set content = content + 1 where vintage_month >= '2014-06-01';
"""
# For the swarms, which fit every month of a history.
SHORT_CURVE = """
    insert into ops.files select * replace (file_id + 9000 as file_id, 'short' as source)
        from ops.files where source = 'treasury';
    insert into raw.curve_quotes select * replace (file_id + 9000 as file_id) from raw.curve_quotes
        where quote_date >= '2011-06-01';
"""


def build_worlds(folder):
    write_economy(folder / "data", first="1998-01", first_vintage="2011-01", last="2015-06", seed=0)
    loaded = folder / "loaded.duckdb"
    support.refresh(loaded, folder / "data", command="load", skip=["build_features", "fit", "build_marts"])
    for name, change in (("same", ""), ("changed", ANOTHER_FUTURE)):
        path = Path(shutil.copy(loaded, folder / f"{name}.duckdb"))
        with writing(path) as connection:
            connection.execute(MORE_DATA + change + SHORT_CURVE)
        dbt.Builder(path, folder / "dbt").build_features()


@contextmanager
def plugins(models):
    """As if these forecasters were installed."""
    registry.forecaster_names.cache_clear()
    try:
        with patch.dict(registry._OURS, models):
            yield
    finally:
        registry.forecaster_names.cache_clear()


def outputs(world, settings, folder, last_origin, without=()):
    """Each fit of a study with its output, but for the steps in ``without``."""
    path = Path(shutil.copy(world, folder / f"{last_origin}{world.name}"))
    with (
        plugins(PLUGINS),
        writing(path) as connection,
        closing(Checkpoints(path.with_suffix(".sqlite"))) as checkpoints,
        local_processes(1) as workers,
    ):
        study = validate({"name": "test"} | settings, "test")
        plan = plan_study(Datasets(connection), study, Scope(study.models, study.horizons, last_origin))
        plan = [[task for task in wave if task.fits[0].step not in without] for wave in plan]
        Runner(connection, checkpoints, workers).run("test", plan)
        found = {fit: checkpoints.load(fit.fingerprint) for fit in fits_of(plan)}
    path.unlink()
    return found


def in_the_same_world(shared, worlds, name):
    """The outputs of one of the studies above, which several tests read."""

    def run(folder):
        settings, last = (STUDIES[name], LAST_ORIGIN) if name in STUDIES else (IN_HINDSIGHT[name], LAST_IN_HINDSIGHT)
        (folder / "outputs").write_bytes(pickle.dumps(outputs(worlds / "same.duckdb", settings, folder, last)))

    return pickle.loads((shared(f"outputs of {name}", run) / "outputs").read_bytes())
