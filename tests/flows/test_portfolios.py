"""The portfolio command and loaded portfolios, on the demo's warehouse."""

import io
import json
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from curvehouse.errors import CurvehouseError
from curvehouse.portfolios.stored import portfolio_sections, stored_portfolios
from curvehouse.store.connections import reading, scalar, writing
from curvehouse.store.loading import withdraw
from curvehouse.store.named_files import land
from curvehouse_flows.cli import app
from curvehouse_flows.questions import portfolios
from curvehouse_flows.questions.paths import read_paths
from support import query, sha, value

NAME = "Ann's <b>fund</b>"


def run(db, *arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--db", str(db)], catch_exceptions=False)


def answer(db, *arguments):
    return pd.DataFrame(json.loads(run(db, "portfolio", *arguments, "--format", "json").stdout)).set_index("cusip")


@pytest.fixture(scope="module")
def file(demo, tmp_path_factory):
    with reading(demo) as connection:
        year = read_paths(connection).paths.as_of.year
    (path := tmp_path_factory.mktemp("holdings") / "fund.csv").write_text(
        f"cusip,name,coupon,maturity,par\nnote,=1+1,4,{year + 10}-05-15,3000000\nshort,,2,{year + 3}-02-28,-1000000\n"
        f"linker,TIPS,1,{year + 5}-01-15,500000\nold,,3,{year - 1}-01-31,250000\n"
    )
    return path


@pytest.fixture(scope="module")
def loaded(shared, demo, file):
    def build(folder):
        with writing(path := shutil.copy(demo, folder / "w.duckdb")) as connection:
            withdraw(connection, str(scalar(connection, "select max(file_id) from raw.holdings")), 1)  # the demo's own
        run(path, "load", file, "--portfolio", NAME)

    return shared("portfolio", build) / "w.duckdb"


def test_every_holding_has_a_row_and_the_total_is_of_those_priced(demo, file):
    before, rows = sha(demo), answer(demo, file)
    assert list(rows.index) == ["note", "short", "linker", "old", "Total"]
    assert list(rows["unpriced_reason"].str[:7].fillna("")) == ["", "", "inflati", "matured", ""]
    priced, total = rows.loc[["note", "short"]], rows.loc["Total"]
    values = priced["par"] * (priced["clean_price"] + priced["accrued"]) / 100
    assert (total["par"], total["market_value"]) == pytest.approx((2e6, values.sum()))
    assert total["modified_duration"] == pytest.approx(np.average(priced["modified_duration"], weights=values))
    assert total.filter(like="key_rate_duration").sum() == pytest.approx(total["effective_duration"])
    assert total["expected_return_12m"] == pytest.approx(priced["expected_return_12m"].sum())
    for months in (3, 12):
        days = (pd.Timestamp(total[f"horizon_date_{months}m"]) - pd.Timestamp(total["as_of_date"])).days
        assert abs(days - 30.4 * months) < 20
    assert sha(demo) == before
    assert value(demo, "select count(*) from marts.portfolio_holdings where cusip = 'note'") == 0


def test_what_is_left_out_is_named_and_text_stays_text(demo, file):
    table, csv = run(demo, "portfolio", file), run(demo, "portfolio", file, "--format", "csv")
    for said in (table.stdout, csv.stderr):
        assert "Not priced: line 4, linker" in said
        assert "Not priced: line 5, old" in said
    assert "leaves out 2 holdings that cannot be priced, with a par amount of 750,000" in table.stdout
    rows = pd.read_csv(io.StringIO(csv.stdout))
    assert (rows["description"][0], rows["par"][1]) == ("'=1+1", -1e6)


def test_a_scenario_costs_about_duration_times_the_move(demo, file):
    calm, rise = (answer(demo, file, "--scenario", f"10y=+{bp}bp@+12m").loc["note"] for bp in (0, 50))
    loss_pct = calm["scenario_return_pct_12m"] - rise["scenario_return_pct_12m"]
    assert loss_pct == pytest.approx(0.5 * (calm["modified_duration"] - 0.8), rel=0.15)
    assert rise["expected_return_12m"] == calm["expected_return_12m"]


def test_bonds_are_priced_only_in_their_own_market(demo, file, tmp_path):
    (gilts := tmp_path / "gilts.csv").write_text(file.read_text().replace("par\n", "par (GBP)\n"))
    with pytest.raises(CurvehouseError, match=r"Nothing in gilts\.csv can be priced.*in GBP"):
        run(demo, "portfolio", gilts)
    with reading(demo) as connection, pytest.raises(CurvehouseError, match="own market's conventions"):
        portfolios.value(
            connection, portfolios.find_portfolio(connection, file, []), replace(read_paths(connection), source="mine")
        )


def test_a_loaded_portfolio_is_in_the_marts_and_the_report(loaded, file):
    asked = answer(loaded, file)
    pd.testing.assert_frame_equal(answer(loaded, NAME), asked)
    holdings = query(loaded, "from marts.portfolio_holdings order by line").set_index("cusip")
    assert holdings["clean_price"].to_numpy() == pytest.approx(asked["clean_price"][:-1], nan_ok=True)
    [total] = query(loaded, "from marts.portfolios").itertuples()
    assert (total.portfolio, total.n_priced, total.n_unpriced) == (NAME, 2, 2)
    assert value(loaded, "select sum(dv01) from marts.portfolio_key_rates") == pytest.approx(total.dv01)
    risk = value(loaded, "select var_95 from marts.portfolio_returns where horizon_months = 3")
    assert risk == pytest.approx(asked.loc["Total", "var_95_3m"])
    assert value(loaded, "select count(*) from marts.portfolio_holding_returns") == 4
    with reading(loaded) as connection:
        [section] = portfolio_sections(connection, "treasury")
    assert section.text() in run(loaded, "portfolio", NAME).stdout


def test_a_newer_file_takes_the_name_until_it_is_withdrawn(loaded, file, tmp_path):
    (newer := tmp_path / "newer.csv").write_text(file.read_text().replace("3000000", "7000000"))
    with writing(shutil.copy(loaded, tmp_path / "w.duckdb")) as connection:

        def total_par():
            portfolios.update_portfolios(connection)
            return scalar(connection, "select sum(par) from marts.portfolio_holdings where clean_price is not null")

        land(connection, portfolios.portfolio_file(NAME, newer, None), 1)
        assert total_par() == 6e6
        withdraw(connection, "newer.csv", 1)
        assert total_par() == 2e6
        withdraw(connection, "fund.csv", 1)
        assert total_par() is None
        assert not stored_portfolios(connection)
        assert scalar(connection, "select count(*) from marts.portfolio_holding_returns") == 0


def test_a_portfolio_that_can_no_longer_be_priced_says_so_and_stops_nothing(loaded, tmp_path):
    with writing(shutil.copy(loaded, tmp_path / "w.duckdb")) as connection:
        connection.execute("update raw.holdings set maturity_date = '1990-01-31'")
        [sentence] = portfolios.update_portfolios(connection)
        assert "was not valued" in sentence
        assert connection.sql("select n_priced, n_unpriced from marts.portfolios").fetchall() == [(0, 4)]
        assert "matured" in portfolio_sections(connection, "treasury")[0].text()
