import duckdb
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curvehouse.errors import CurvehouseError
from curvehouse.store.format import SCHEMA
from curvehouse.store.loading import Loader, withdraw
from support import ROOT

IN_FORCE = (
    (ROOT / "models_sql/staging/stg_vintages.sql")
    .read_text()
    .split("\n", 1)[1]
    .replace("{{ source('raw', 'macro_editions') }}", "raw.macro_editions")
    .replace("{{ ref('stg_files') }}", "(from ops.files where withdrawn_run_id is null)")
)


def warehouse():
    return duckdb.connect().execute(SCHEMA)


def as_file(values):
    frame = pd.DataFrame(values, pd.date_range("2000-01", periods=len(values), freq="MS")).add_prefix("S")
    header, rows = frame.to_csv(index_label="sasdate").split("\n", 1)
    return f"{header}\nTransform:{',1' * frame.shape[1]}\n{rows}".encode()


def load(connection, *panels, name="f.csv", replace=False):
    loader = Loader(connection, 1)
    for panel in panels:
        loader.load(name, as_file(panel), replace=replace)
    loader.finish()


def in_force(connection):
    rows = connection.sql(
        f"""select vintage_month, month, series, value from ({IN_FORCE})
        join raw.macro_values on valid_from <= edition and edition < valid_to"""
    ).df()
    return [
        own.pivot(index="month", columns="series", values="value").to_numpy()
        for _, own in rows.groupby("vintage_month")
    ]


@settings(max_examples=8)
@given(st.integers(0, 1000), st.permutations(range(6)), st.integers(1, 3))
def test_any_order_of_loading_stores_the_same_ranges_and_gives_back_each_vintage(seed, order, batch):
    rng = np.random.default_rng(seed)
    panels = [rng.choice([1.0, 1.0, 1.0, 2.0, np.nan], (n, rng.integers(2, 5))) for n in range(2, 8)]
    for panel in panels:
        panel[:, 0] = panel[0] = 1
    shuffled, ordered = warehouse(), warehouse()
    load(ordered, *panels, replace=True)  # real vintages differ far less in size
    for start in range(0, 6, batch):
        load(shuffled, *(panels[i] for i in order[start : start + batch]), replace=True)
    ranges = "from raw.macro_values order by all"
    assert shuffled.sql(ranges).fetchall() == ordered.sql(ranges).fetchall()
    assert shuffled.sql("select count(*) from raw.macro_values where series = 'S0'").fetchall() == [(7,)]
    for found, panel in zip(in_force(shuffled), panels, strict=True):
        np.testing.assert_array_equal(found, panel)


def test_a_contradiction_needs_replace_and_withdrawing_it_restores_the_original():
    load(connection := warehouse(), [[1.0], [2.0]])
    with pytest.raises(CurvehouseError, match=r"S0 in 2000-02 is 3.0, not 2.0.*--replace"):
        load(connection, [[1.0], [3.0]])
    load(connection, [[1.0], [3.0]], name="edited.csv", replace=True)
    assert in_force(connection)[0].tolist() == [[1], [3]]
    withdraw(connection, "edited.csv", 2)
    assert in_force(connection)[0].tolist() == [[1], [2]]


def test_a_new_vintage_with_columns_removed_needs_replace():
    load(connection := warehouse(), np.ones((20, 10)))
    with pytest.raises(CurvehouseError, match=r"147 values where the loaded FRED-MD vintage 2001-09 has 200"):
        load(connection, np.ones((21, 7)))
    load(connection, np.ones((21, 7)), replace=True)
    load(connection, np.ones((22, 7)))
    assert [panel.shape for panel in in_force(connection)] == [(20, 10), (21, 7), (22, 7)]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("name", "better"), [("2000-rev-03-md.csv", [[1.0], [3.0]]), ("f.csv", [[1.0, 5.0], [2.0, 6.0]])]
)
def test_a_correction_or_a_fuller_edition_wins_in_either_order(name, better, step):
    connection = warehouse()
    for own_name, panel in [("2000-03.csv", [[1.0], [2.0]]), (name, better)][::step]:
        load(connection, panel, name=own_name)
    assert in_force(connection)[0].tolist() == better


@pytest.mark.parametrize("name", ["f.csv", "2000-rev-03-md.csv"])
@pytest.mark.parametrize("step", [1, -1])
def test_filled_blanks_contradict_an_edition_in_either_order(name, step):
    first, second = [[[1.0, np.nan], [2.0, 6.0]], [[1.0, 6.0], [2.0, 6.0]]][::step]
    load(connection := warehouse(), first, name=name)
    with pytest.raises(CurvehouseError, match=r"S1 in 2000-01 is (6.0, not blank|blank, not 6.0).*--replace"):
        load(connection, second, name=name)
    np.testing.assert_array_equal(in_force(connection)[0], first)


def test_a_series_that_no_other_vintage_has_does_not_displace_an_edition():
    load(connection := warehouse(), np.ones((20, 9)), np.ones((21, 8)))
    with pytest.raises(CurvehouseError, match=r"adds S9 to the loaded FRED-MD vintage 2001-10.*--replace"):
        load(connection, np.ones((21, 10)))
    loader = Loader(connection, 2)
    loader.load("first edition.csv", as_file(np.ones((21, 9))))
    loader.finish()
    assert "adds S8, so it takes its place" in loader.notes[0]
    assert in_force(connection)[1].shape == (21, 9)
