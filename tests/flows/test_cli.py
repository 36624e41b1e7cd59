import json
import subprocess
import sys

import pytest

from curvehouse.errors import CurvehouseError
from curvehouse_flows.extras import require_extra
from curvehouse_flows.studies import BUILT_IN, load_study
from support import cli, sha


def test_the_demo_prints_a_labelled_outlook_and_its_reports_path(demo):
    shown = demo.with_name("stdout.txt").read_text()
    assert shown.startswith("SIMULATED")
    assert "Outlook from the close of 2018-01-" in shown
    assert [line.split()[0] for line in shown.splitlines() if "forecast (forward)" in line] == [
        "2y",
        "5y",
        "10y",
        "30y",
        "2s10s",
    ]
    assert "chance of being in recession" in shown
    assert shown.endswith(f"Report: {demo.with_suffix('.html')}\n")


def test_the_demos_macro_forest_finds_the_planted_signal(demo):
    sql = (
        "select model, relative_rmse from marts.accuracy where study = 'live' and target = '3m' and horizon_months = 1"
    )
    result = cli("sql", sql, "--format", "json", env={"CURVEHOUSE_DB": str(demo)})
    ratios = {row["model"]: row["relative_rmse"] for row in json.loads(result.stdout)}
    assert ratios["direct_rf_x"] < min(0.9, ratios["direct_rf"])
    assert "SIMULATED" in result.stderr


def test_sql_formats_keep_text_as_text(small):
    sql = "select '=1+1' as a, -1.5::double as b, null as c, date '2020-01-01' as d"
    assert cli("sql", sql, "--db", small, "--format", "csv").stdout == "a,b,c,d\n'=1+1,-1.5,,2020-01-01\n"
    assert cli("sql", sql, "--db", small).stdout.splitlines()[-1].split() == ["=1+1", "-1.5", "NULL", "2020-01-01"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sql", "drop table ops.files"], "read-only"),
        (["sql", "select 1; select 2"], "one read-only query"),
        (["sql", "from nowhere"], "nowhere"),
        (["outlook", "--model", "nope"], "Choose from: combined"),
        (["outlook", "--to", "2026-13"], "such as 2026-12"),
        (["outlook", "--as-of", "2001-01"], "The nearest: 2008-01"),
        (["outlook", "--basis", "par"], "are in zero yields"),
        (["refresh", "--no-prefect", "--models", "nope"], "has no model 'nope'"),
        (["status", "--study", "bond_returns", "--horizons", "1,2"], "no horizon of 2 months. Choose from 1, 3"),
        (["refresh", "--as-of", "2019-13"], "such as 2019-12"),
        (["refresh", "--horizons", "0"], "from 1 to 24"),
        (["load", "x.csv", "--source", "mine"], "--kind"),
        (["load", "x.csv", "--source", "Treasury", "--kind", "par", "--units", "percent"], "a publisher's curve"),
    ],
)
def test_a_failure_is_one_plain_message(db, arguments, message):
    before, result = sha(db), cli(*arguments, "--db", db)
    assert (result.returncode, result.stdout, sha(db)) == (1, "", before)
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_status_counts_the_fits_that_a_study_needs(small, study):
    shown = cli("status", "--db", small, "--study", study, "--models", "forward", "--horizons", "1").stdout
    assert "small on treasury: 72 fits, of models that have not been timed" in shown  # 36 origins, each with its bands
    shown = cli("status", "--db", small, "--study", study, "--models", "direct_rf", "--horizons", "2").stdout
    assert "small on treasury: 144 fits, roughly" in shown  # the random walk's too


def test_a_missing_extra_comes_with_the_command_that_installs_it(monkeypatch):
    require_extra("neural", "This")
    monkeypatch.setitem(sys.modules, "optax", None)
    with pytest.raises(CurvehouseError, match=r"This needs jax and optax.* -m pip install 'curvehouse\[neural\]'"):
        require_extra("neural", "This")


def test_help_and_sql_import_nothing_slow(small):
    code = f"""from curvehouse_flows.cli import app; import sys
app(['sql', 'select 1', '--db', {str(small)!r}], standalone_mode=False)
print(*sys.modules)"""
    loaded = set(
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    )
    assert not loaded & {"pandas", "numba", "scipy", "dbt", "prefect", "matplotlib"}


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_study_can_be_copied_under_a_new_name(name, tmp_path):
    (copy := tmp_path / "mine.toml").write_bytes(BUILT_IN[name].read_bytes())
    assert load_study(str(copy)) == load_study(name).model_copy(update={"name": "mine"})


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("a", "window_months", "windows", "windows: Extra inputs"),
        ("a", '"2015-01"', '"2009-01"', "before first_origin"),
        ("a", "[1, 3, 6, 12]", "[36]", "horizons: 0"),
        ("a", "seed = 0", "seed =", "not valid TOML"),
        ("a", "seed = 0", 'members = ["combined"]', "cannot be a member"),
        ("live", "seed = 0", "seed = 1", "Rename the file"),
    ],
)
def test_a_bad_study_is_refused(tmp_path, file, old, new, message):
    (path := tmp_path / f"{file}.toml").write_text(BUILT_IN["live"].read_text().replace(old, new))
    with pytest.raises(CurvehouseError, match=message):
        load_study(str(path))
