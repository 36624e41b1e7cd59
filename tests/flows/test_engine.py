"""Fingerprints, and how the runner decides where work goes."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

import duckdb
import numpy as np
import pandas as pd
import pytest

from curvehouse.store.checkpoints import Checkpoints
from curvehouse.store.format import SCHEMA
from curvehouse.store.results import stored_costs
from curvehouse_flows.engine.fingerprints import settings_digest
from curvehouse_flows.engine.inputs import Input, Provenance, joined, unavailable
from curvehouse_flows.engine.methods import Method
from curvehouse_flows.engine.runner import Runner
from curvehouse_flows.engine.snapshots import month_ends
from curvehouse_flows.engine.walk import walk
from curvehouse_flows.engine.workers import Workers, run_work
from curvehouse_models.forecasters.registry import ON_FEATURE_SETS
from curvehouse_models.macro.learners import ElasticNet


@dataclass(frozen=True)
class Settings:
    value: object


def long_array(middle):
    values = np.zeros(5000)
    values[2500] = middle
    return values


@pytest.mark.parametrize(
    "make",
    [
        long_array,
        lambda x: pd.Series(long_array(x)),
        lambda x: {"weights": [pd.DataFrame({"w": long_array(x)})]},
        lambda x: np.array([1 + x * 1e-12]),
        lambda x: ElasticNet(grid=(x,)),
        lambda x: replace(ON_FEATURE_SETS["elastic_net_on_f"], learner=ElasticNet(grid=(x,))),
        lambda x: lambda y: x * y,
        lambda x: partial(long_array, x),
    ],
)
def test_settings_are_told_apart_by_their_content(make):
    assert settings_digest(Settings(make(1))) == settings_digest(Settings(make(1)))
    assert settings_digest(Settings(make(1))) != settings_digest(Settings(make(2)))


def given(value, known_on=date.min, files=()):
    return Input(hash(value), Provenance(known_on, frozenset(files)), lambda: value)


def pause(seconds, *, x):
    time.sleep(seconds)
    return {"macro_forecasts": {"forecast": [x]}}


def walked(x, seconds=0, n_origins=1, version=1):
    track = Method("macro", "paused", pause, seconds, version=version).track()
    return walk(month_ends(None, range(n_origins), None), [track], lambda _: {"x": x})


def test_a_fit_takes_its_fingerprint_files_and_real_time_flag_from_what_it_is_handed():
    def fit(x, **options):
        return walked(x, **options).fits[0][0]

    both = joined(lambda a, b: a + b, a=given(1, date(1970, 1, 31), [4]), b=given(2, date(1970, 1, 2), [4, 7]))
    assert (fit(both).is_real_time, fit(both).file_ids) == (True, {4, 7})
    assert not fit(given(1, date(1970, 2, 1))).is_real_time
    variants = [fit(given(1)), fit(given(2)), fit(given(1), seconds=1), fit(given(1), version=2)]
    assert len({own.fingerprint for own in variants}) == 4


@pytest.fixture
def run(tmp_path):
    """Runs one wave, and returns how many of its tasks went to workers."""
    with duckdb.connect() as connection, ThreadPoolExecutor(2) as pool:
        connection.execute(SCHEMA)

        def run(tasks):
            sent = []

            def submit(work):
                sent.append(work)
                return pool.submit(run_work, work)

            with closing(Checkpoints(tmp_path / "checkpoints")) as checkpoints:
                Runner(connection, checkpoints, Workers(submit, 2, min_wave_seconds=0.1)).run("test", [tasks])
            return len(sent)

        run.connection = connection
        yield run


def test_work_goes_to_workers_by_its_measured_cost(run):
    assert run(walked(given(1), n_origins=40).tasks) < 10  # untimed at first, then found to be quick
    assert run(walked(given(2), n_origins=40).tasks) == 0
    assert run(walked(given(3), seconds=0.03, n_origins=10).tasks) == 8  # the same model has become slow
    assert stored_costs(run.connection)["macro", "paused", ""] >= 0.03


def test_one_slow_start_sends_no_quick_work_to_workers(run):
    run(walked(given(1), n_origins=40).tasks)
    assert run(walked(given(2), seconds=0.03, n_origins=1).tasks + walked(given(3), n_origins=10).tasks) == 0


def test_an_input_that_is_not_there_becomes_the_fits_reason(run):
    run(walked(unavailable("no such series")).tasks)
    assert run.connection.sql("select reason from results.reasons").fetchall() == [("no such series",)]
