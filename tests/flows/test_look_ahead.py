"""Change the future, and find the past unchanged: for every step of every kind of study, through the real features."""

from dataclasses import replace
from datetime import timedelta

import pytest

from curvehouse.store.format import OUTPUT_TABLES
from curvehouse_flows.engine import snapshots
from curvehouse_flows.engine.snapshots import Snapshot
from curvehouse_flows.studies import KINDS
from curvehouse_models.walk_forward import known_vintage
from worlds import IN_HINDSIGHT, LAST_IN_HINDSIGHT, LAST_ORIGIN, STUDIES, in_the_same_world, outputs


@pytest.mark.parametrize("name", STUDIES)
def test_another_future_leaves_the_past_as_it_was(shared, worlds, tmp_path, name):
    same = in_the_same_world(shared, worlds, name)
    changed = outputs(worlds / "changed.duckdb", STUDIES[name], tmp_path, LAST_ORIGIN)
    newest = [output for fit, output in same.items() if fit.origin_month == LAST_ORIGIN]
    assert newest
    assert not any("reasons" in output for output in newest)
    assert all(fit.is_real_time for fit in same)
    assert list(same) == list(changed)
    assert repr(list(same.values())) == repr(list(changed.values()))


@pytest.mark.parametrize("name", IN_HINDSIGHT)
def test_a_fit_that_is_handed_later_data_is_not_called_real_time(shared, worlds, name):
    fits = [fit for fit in in_the_same_world(shared, worlds, name) if fit.model != "random_walk"]
    # The pooled decays are those of the months to December 2014, so that origin alone could have known them.
    expected = [name == "pooled" and fit.origin_month == LAST_IN_HINDSIGHT for fit in fits]
    assert fits
    assert [fit.is_real_time for fit in fits] == expected


def test_those_studies_fill_every_table_that_any_step_writes(shared, worlds):
    def filled(names):
        found = (output for name in names for output in in_the_same_world(shared, worlds, name).values())
        return {table for output in found for table, columns in output.items() if len(next(iter(columns.values())))}

    only_in_hindsight = {"pooled_decays", "gdp_regressions", "gdp_paths", "gdp_errors", "gdp_leads"}
    assert set(OUTPUT_TABLES) - filled(STUDIES) - {"reasons"} == only_in_hindsight
    assert only_in_hindsight <= filled(IN_HINDSIGHT)


@pytest.mark.parametrize(("name", "n_realised"), [("macro record", 30 - 3), ("revised macro", 31 - 3)])
def test_a_macro_confidence_set_counts_only_the_errors_realised_by_its_origin(shared, worlds, name, n_realised):
    [sets] = [output for fit, output in in_the_same_world(shared, worlds, name).items() if fit.step == "confidence_set"]
    assert set(sets["confidence_sets"]["n_forecasts"]) == {n_realised}


def leak(monkeypatch, dataset):
    """Let every snapshot see one of its datasets as it stood a month later."""
    honest = getattr(Snapshot, dataset)

    def later(snapshot):
        return replace(snapshot, day=snapshot.day + timedelta(days=31))

    if dataset == "macro":
        monkeypatch.setattr(snapshots, "known_vintage", lambda vintages, month: known_vintage(vintages, month + 1))
    elif isinstance(honest, property):
        monkeypatch.setattr(Snapshot, dataset, property(lambda snapshot: honest.fget(later(snapshot))))
    else:
        monkeypatch.setattr(Snapshot, dataset, lambda snapshot, *arguments: honest(later(snapshot), *arguments))


CONTROLS = {
    "curve": [(STUDIES["direct_rf"], "curve"), (STUDIES["direct_rf_x"], "macro"), (STUDIES["on_pmi"], "indicator")],
    "macro": [(STUDIES["macro record"] | {"first_real_time_origin": "2014-06"}, "macro")],
    "bonds": [(STUDIES["bonds"] | {"models": ["m1"], "first_origin": "2014-06"}, "curve")],
    "cycle": [(STUDIES["cycle"], "economy")],
    "daily": [(STUDIES["daily"], "economy")],
}


@pytest.mark.parametrize(("settings", "dataset"), [control for kind in KINDS for control in CONTROLS[kind]])
def test_that_test_fails_if_a_snapshot_sees_a_month_too_far(worlds, tmp_path, monkeypatch, settings, dataset):
    leak(monkeypatch, dataset)
    same, changed = (
        outputs(worlds / f"{world}.duckdb", settings, tmp_path, LAST_ORIGIN, without=("bands", "confidence_set"))
        for world in ("same", "changed")
    )
    assert repr(list(same.values())) != repr(list(changed.values()))
    assert not all(fit.is_real_time for fit in same)


def test_the_other_future_does_change_what_comes_after(worlds, tmp_path):
    same, changed = (
        outputs(worlds / f"{world}.duckdb", STUDIES["direct_rf_x"], tmp_path, LAST_ORIGIN + 1)
        for world in ("same", "changed")
    )
    for (fit, output), (other_fit, other) in zip(same.items(), changed.items(), strict=True):
        if fit.step == "forecast":
            assert (fit == other_fit) == (output == other) == (fit.origin_month <= LAST_ORIGIN)
