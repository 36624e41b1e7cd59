"""CPU seconds on one core for one forest's prediction, beside scikit-learn and scikit-learn-intelex.

Usage: python benchmarks/forest.py [WAREHOUSE]. With a warehouse that holds kernel-ridge yields and vintage
2025-07, the data is direct_rf_x's training set at origin 2020-01; without, it is simulated in that shape.
"""

import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from threadpoolctl import threadpool_limits

from curvehouse_models.forest import Forest, ForestSettings


def training_set():
    if len(sys.argv) == 1:
        rng = np.random.default_rng(0)
        x = rng.normal(size=(338, 465))
        x[:, :90] = x[:, :90].cumsum(axis=0)
        return x[:-1], 0.3 * x[:-1, 100:113] + rng.standard_t(4, size=(337, 13)), x[-1]

    from curvehouse.store.connections import reading
    from curvehouse_flows.engine.datasets import Datasets
    from curvehouse_flows.engine.tasks import Scope
    from curvehouse_flows.studies import load_study
    from curvehouse_flows.studies.curve.origins import Origins
    from curvehouse_models.forecasters.registry import BUILT_IN
    from curvehouse_models.walk_forward import month_index

    with reading(Path(sys.argv[1])) as connection:
        model = BUILT_IN["direct_rf_x"]
        origins = Origins(Datasets(connection), load_study("curve_replication"), Scope((), (3,)))
        problem = model.problem(origins.known(model, origins.since(month_index("2020-01"))[0]).read(), 3)
    return problem.forest.x, problem.labels, problem.query


def ours(x, y, query, m):
    return Forest(x, ForestSettings()).predict(y, query, m, seed=0)


def peer(kind, x, y, query, m):
    return kind(500, min_samples_leaf=5, max_features=m, n_jobs=1, random_state=0).fit(x, y).predict(query[None])


def spread_by_seed(x, labels, query, m):
    forest, count, seeds = Forest(x, ForestSettings(100)), labels.shape[1], range(300)
    together = [forest.predict_each(labels, query, [m] * count, seeds=[seed] * count) for seed in seeds]
    alone = [[forest.predict(y, query, m, seed=seed) for y in labels.T] for seed in seeds]
    return np.mean(np.std(together, axis=0) / np.std(alone, axis=0))


def main():
    x, labels, query = training_set()
    engines = {"curvehouse": ours, "scikit-learn": partial(peer, RandomForestRegressor)}
    try:
        from sklearnex.ensemble import RandomForestRegressor as IntelForest

        engines["intelex"] = partial(peer, IntelForest)
    except ImportError:
        print("pip install scikit-learn-intelex to time it too")
    print(f"{x.shape[0]} rows, {x.shape[1]} columns, 500 trees; each time includes ranking the columns")
    targets = labels.T[[4, 10]]  # 2y and 2s10s
    for engine in engines.values():
        engine(x, targets[0], query, 2)  # compile and warm up
    for m in (21, 76, 153):
        seconds = {}
        for name, engine in engines.items():
            start = time.process_time()
            for y in targets:
                engine(x, y, query, m)
            seconds[name] = (time.process_time() - start) / len(targets)
        print(
            f"m = {m:3}",
            *(f"{name} {s:.3f} s ({s / seconds['curvehouse']:.0f}x)" for name, s in seconds.items()),
            sep="  ",
        )
    forest, n_targets = Forest(x, ForestSettings()), labels.shape[1]
    forest.predict_each(labels, query, [9] * n_targets, seeds=range(n_targets))  # compile
    for m in (9, 21, 153):
        start = time.process_time()
        forest.predict_each(labels, query, [m] * n_targets, seeds=range(n_targets))
        middle = time.process_time()
        for y in labels.T:
            forest.predict(y, query, m, seed=0)
        print(
            f"m = {m:3}  {n_targets} together {middle - start:.3f} s  one by one {time.process_time() - middle:.3f} s"
        )
    for count, m in ((13, 21), (3, 21), (1, 78)):
        ratio = spread_by_seed(x, labels[:, -count:], query, m)
        print(f"m = {m:3}  {count} together: {ratio:.2f} times the Monte Carlo error of one by one")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
