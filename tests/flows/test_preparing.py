import subprocess

import numpy as np
import pandas as pd
import psutil
import vl_convert

from curvehouse.project import project_folder
from curvehouse.report.page_script import page_script
from curvehouse.store.dbt_project import Project
from curvehouse_flows import preparing
from curvehouse_models.curves import plausibility
from curvehouse_models.curves.tables import quote_faults
from curvehouse_models.forest import Forest, ForestSettings, together, trees
from curvehouse_models.walk_forward import digest


def test_it_compiles_for_the_types_that_a_refresh_passes():
    x = np.random.default_rng(0).normal(size=(30, 4))
    forest = Forest(x, ForestSettings())
    forest.predict_each(x[:, [0] * 13], x[0], [2] * 13, seeds=[digest("2y")] * 13)
    forest.importance(x[:, 0], 2, seed=digest("2y"))
    days = pd.DataFrame({"source": "own", "quote_date": pd.bdate_range("2020-01-06", periods=3)})
    tenors = pd.DataFrame({"source": "own", "maturity_months": [12.0, 24.0], "covered_date": days["quote_date"].max()})
    quote_faults(days.merge(tenors).assign(yield_pct=2.0), days.assign(is_market_shut=False, is_accepted=False), tenors)
    kernels = (plausibility._walk, together._follow_paths, trees.grow_tree)
    used = [list(kernel.signatures) for kernel in kernels]

    preparing.compile_loops()

    assert [kernel.signatures for kernel in kernels] == used


def test_the_helpers_leave_a_refresh_nothing_to_parse_or_bundle_and_start_only_once(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "numba"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    before = set(psutil.Process().children())
    with preparing.preparing_ahead(None):
        assert [helper.wait(300) for helper in set(psutil.Process().children()) - before] == [0, 0, 0]
    monkeypatch.setattr(Project, "invoke", None)
    monkeypatch.setattr(vl_convert, "javascript_bundle", None)
    monkeypatch.setattr(subprocess, "Popen", None)
    with preparing.preparing_ahead(None):
        assert "model.curvehouse.forecasts" in Project(project_folder(), tmp_path / "scratch").graph()
        assert "vegaEmbed" in page_script()


def test_the_helpers_end_with_the_refresh(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    before = set(psutil.Process().children())
    with preparing.preparing_ahead(None):
        helpers = set(psutil.Process().children()) - before
    assert helpers
    assert not any(helper.is_running() for helper in helpers)
    assert not list(tmp_path.glob("compile_loops-*"))


def test_one_job_starts_no_helper(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    before = set(psutil.Process().children())
    with preparing.preparing_ahead(1):
        assert set(psutil.Process().children()) <= before
