"""Milliseconds to fit one Svensson curve with free decays, beside SciPy's differential evolution."""

import time

import numpy as np
from scipy.optimize import differential_evolution
from threadpoolctl import threadpool_limits

from curvehouse_models.curves.models import CURVE_MODELS
from curvehouse_models.curves.svensson import fit_betas, loadings

KEYS = np.array([3, 6, 12, 18, 24, 36, 60, 120, 240, 360], dtype=float)


def evolve(curve):
    bounds = [np.log([0.001, 0.4])] * 2
    return differential_evolution(lambda log: fit_betas(KEYS, curve, np.exp(log)).rmse_pct, bounds, rng=0).fun


def main():
    rng = np.random.default_rng(0)
    curves = [
        loadings(KEYS, rng.uniform([0.04, 0.005], [0.2, 0.03])) @ rng.normal([5, -2, 0, 0], 2) + rng.normal(0, 0.03, 10)
        for _ in range(20)
    ]
    engines = {
        "dnss_global": lambda curve: CURVE_MODELS["dnss_global"].fit(KEYS, curve, None, seed=0).rmse_pct,
        "dnss_pso": lambda curve: CURVE_MODELS["dnss_pso"].fit(KEYS, curve, None, seed=0).rmse_pct,
        "differential evolution": evolve,
    }
    for name, engine in engines.items():
        engine(curves[0])
        start = time.process_time()
        rmse = np.mean([engine(curve) for curve in curves])
        print(f"{name}: {1000 * (time.process_time() - start) / len(curves):.1f} ms, mean RMSE {rmse:.4f}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
