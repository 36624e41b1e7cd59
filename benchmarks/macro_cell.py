"""CPU seconds for one macro cell at its last three origins, beside the macroforecast package.

Usage: python benchmarks/macro_cell.py WAREHOUSE VINTAGE_2018_01_CSV, after `pip install macroforecast`.
The cell is the 200-tree forest on F-MARX for INDPRO at one month. Both sides clean the panel at each origin.
"""

import sys
import time
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import macroforecast as mf
from threadpoolctl import threadpool_limits

from curvehouse.store.connections import reading
from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.tasks import Scope
from curvehouse_flows.planning import plan_study
from curvehouse_flows.studies import validate

FIRST, LAST = "2017-09", "2017-11"
CELL = {
    "models": ["random_forest"],
    "feature_sets": ["F-MARX"],
    "targets": ["INDPRO"],
    "horizons": [1],
    "data": "revised",
}


def ours(warehouse):
    study = validate(
        {"kind": "macro", "name": "cell", "first_origin": FIRST, "first_scored_origin": FIRST, "cells": [CELL]}, ""
    )
    with reading(warehouse) as connection:
        tasks = plan_study(Datasets(connection), study, Scope(study.models, study.horizons))[1][:3]
        outputs = [task.prepare([fit for fit in task.fits if fit.model == "random_forest"])() for task in tasks]
    return [output["macro_forecasts"]["forecast"][0] for [(output, _)] in outputs]


def peer(file):
    steps = mf.feature_engineering
    with TemporaryDirectory() as cache:
        bundle = mf.data.load_fred_md("2018-01", local_source=file, cache_root=cache)
    others = [name for name in bundle.panel.columns if name != "INDPRO"]
    features = steps.feature_spec(
        target="INDPRO",
        horizon=1,
        predictors=others,
        lags=None,
        target_lags=range(13),
        feature_steps=[
            steps.pca_step(name="scores", columns=others, n_components=8, scale=True, include=False),
            steps.lag_step(name="F", input="scores", lags=range(13), include=True),
            steps.marx_step(name="MARX", columns=others, max_lag=12, scale_lags=False, include=True),
        ],
    )
    result = mf.forecasting.run(
        bundle,
        "random_forest",
        window=mf.window.from_cutoffs(
            estimation_start="1960-01", test_start=FIRST, test_end=LAST, mode="expanding", horizon=1
        ),
        preprocessing=mf.preprocessing.preprocess_spec(
            transform="official",
            outliers="iqr",
            outlier_action="flag_as_nan",
            iqr_threshold=10.0,
            impute="em_factor",
            em_n_factors=8,
        ),
        features=features,
        params={"n_estimators": 200, "min_samples_leaf": 5, "max_features": 1 / 3, "n_jobs": 1},
        model_selection={"random_forest": None},
        target="INDPRO",
        target_transform="value",
        save_models=False,
    )
    return result.forecasts["prediction"].tolist()


def main(warehouse, file):
    warnings.simplefilter("ignore")
    ours(warehouse)  # compile
    for name, run in {"curvehouse": lambda: ours(warehouse), "macroforecast": lambda: peer(file)}.items():
        start = time.process_time()
        forecasts = run()
        print(f"{name}: {time.process_time() - start:.1f} s; forecasts", *(f"{value:.4f}" for value in forecasts))


if __name__ == "__main__":
    with threadpool_limits(1):
        main(*map(Path, sys.argv[1:]))
