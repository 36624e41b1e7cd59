import subprocess

import numpy as np
import pandas as pd
import psutil

from curvehouse_flows import compiling
from curvehouse_models.curves import plausibility
from curvehouse_models.curves.tables import quote_faults
from curvehouse_models.forest import Forest, ForestSettings, together, trees
from curvehouse_models.walk_forward import digest


def test_it_compiles_for_the_types_that_a_refresh_passes(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    x = np.random.default_rng(0).normal(size=(30, 4))
    forest = Forest(x, ForestSettings())
    forest.predict_each(x[:, [0] * 13], x[0], [2] * 13, seeds=[digest("2y")] * 13)
    forest.importance(x[:, 0], 2, seed=digest("2y"))
    days = pd.DataFrame({"source": "own", "quote_date": pd.bdate_range("2020-01-06", periods=3)})
    tenors = pd.DataFrame({"source": "own", "maturity_months": [12.0, 24.0], "covered_date": days["quote_date"].max()})
    quote_faults(days.merge(tenors).assign(yield_pct=2.0), days.assign(is_market_shut=False, is_accepted=False), tenors)
    kernels = (plausibility._walk, together._follow_paths, trees.impurity_importance)
    used = [list(kernel.signatures) for kernel in kernels]

    compiling._compile()

    assert [kernel.signatures for kernel in kernels] == used
    monkeypatch.setattr(subprocess, "Popen", None)  # once it has been done, no helper starts
    with compiling.compiling_ahead():
        pass


def test_the_helper_ends_with_the_refresh(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    before = set(psutil.Process().children())
    with compiling.compiling_ahead():
        [helper] = set(psutil.Process().children()) - before
        assert helper.cmdline()[-1] == "curvehouse_flows.compiling"
    assert not helper.is_running()
    assert not list(tmp_path.glob("compiled-*"))
