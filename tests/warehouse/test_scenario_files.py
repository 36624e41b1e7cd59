import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.scenarios.files import read_file
from curvehouse.scenarios.pins import When, read_setting

DECEMBER_2026, JUNE_2027 = 683, 689
EXPECTED = {("3m", When("month", DECEMBER_2026), 2.6, False), ("10y", When("month", JUNE_2027), -50.0, True)}


def pins_of(text):
    return {(pin.target, pin.when, pin.value, pin.unit == "bp") for pin in read_file("s.csv", text.encode()).pins}


@pytest.mark.parametrize(
    "text",
    [
        "date,3m,10y\n2026-12,2.60,\n2027-06,,-50bp\n",
        "Month;3 Mo (%);10-year change (bp)\n31.12.2026;2,60;\n30.06.2027;;-50\n",
        "Cuts\n\nDATE\t3M\t10 YR\n12/31/26\t2.6%\t\n\n6/30/27\t\t\N{MINUS SIGN}50 bps\n",
        "date,3m,10y_bp\n01/12/2026,2.6,\n01/06/2027,,(50)\n",
        "target,month,level_pct,change_bp,note\n3m,Dec-26,2.60,,cuts\n120m,Jun-27,,-50,rally\n",
        "tenor,date,value\n3m,2026-12-31,2.6\n10y,2027-06-30,-50bp\n",
    ],
)
def test_every_spelling_gives_the_same_pins(text):
    assert pins_of(text) == EXPECTED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("date,3m\n01/12/2026,2.6\n", "more than one month"),
        ("date,3m\nsoon,2.6\n", "line 2: 'soon' is not a month"),
        ("date,3m,fed funds\n2026-12,2.6,2.5\n", "'fed funds' is not a target"),
        ("date,3m change\n2026-12,-1\n", "a change needs its unit"),
        ("date,3m bp\n2026-12,-1%\n", "in percent, under a label in bp"),
        ("target,date,value\n3m,2026-12,\n2y,2026-12,3\n", "line 2: this row has no value"),
        ("date,3m\n2026-12,\n", "sets 0 values"),
        ("a,b\n1,2\n", "no header names a date and a target"),
        ("date,3m\n" + "2026-12,2.6\n" * 1001, "takes 1 to 1,000"),
        ("date,3m\n" + "2026-12,2.6\n" * 100_000, "1 MB at most"),
    ],
    ids=range(10),
)
def test_a_doubtful_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(CurvehouseError, match=cause):
        pins_of(text)


def test_a_supervisory_file_gives_quarterly_averages_of_its_three_treasury_rates():
    header = "Scenario Name,Date,Real GDP growth,3-month Treasury rate,5-year Treasury yield,10-year Treasury yield\n"
    scenario = read_file("s.csv", (header + "Made Up,2026 Q4,-5,1.5,2.5,3\nMade Up,2027 Q1,-4,0.5,2,2.5\n").encode())
    assert scenario.starts_after_close
    assert [(pin.target, pin.value) for pin in scenario.pins[:3]] == [("3m", 1.5), ("5y", 2.5), ("10y", 3.0)]
    assert {pin.when for pin in scenario.pins} == {When("quarter", DECEMBER_2026), When("quarter", DECEMBER_2026 + 3)}
    history = header + "".join(f"Actual,{year} Q1,1,1,2,3\n" for year in range(1976, 2026))
    with pytest.raises(CurvehouseError, match="are history"):
        read_file("s.csv", history.encode())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3m=2.60@2026-12", ("3m", When("month", DECEMBER_2026), 2.6, "")),
        ("2s10s = -0.25% @ 2026-12-31", ("2s10s", When("month", DECEMBER_2026), -0.25, "%")),
        ("10Y=+50bp@2027Q2", ("10y", When("quarter", JUNE_2027), 50, "bp")),
        ("24m=-100bp@+1y", ("2y", When("ahead", 12), -100, "bp")),
    ],
)
def test_settings(text, expected):
    pin = read_setting(text)
    assert (pin.target, pin.when, pin.value, pin.unit) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3m=2.60", "TARGET=VALUE@WHEN"),
        ("2s10s=50bp@2026-12", "a level or a change"),
        ("3m=+1@2026-12", "a level or a change"),
        ("3m=nan@2026-12", "not a value"),
        ("3m=2@2026-13", "not a month"),
        ("funds=2@2026-12", "not a target"),
    ],
)
def test_a_doubtful_setting_is_refused(text, cause):
    with pytest.raises(CurvehouseError, match=cause):
        read_setting(text)
