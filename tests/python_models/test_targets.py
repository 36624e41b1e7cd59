import numpy as np
import pytest

from curvehouse_models.curves.targets import parse_target, with_legs, with_spreads


@pytest.mark.parametrize(
    ("text", "name", "legs"),
    [
        ("7Y", "7y", {84: 1}),
        ("24m", "2y", {24: 1}),
        ("3m10y", "3m10y", {3: -1, 120: 1}),
        ("2s5s10s", "2s5s10s", {24: -1, 60: 2, 120: -1}),
    ],
)
def test_a_name_defines_its_legs(text, name, legs):
    target = parse_target(text)
    assert (target.name, dict(zip(target.maturities, target.weights, strict=True))) == (name, legs)


@pytest.mark.parametrize("text", ["", "10", "10s", "10s2s", "2s24m", "0m", "31y", "1s2s3s4s", "2y'; drop", "٢y"])
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match=r"target|must"):
        parse_target(text)


def test_a_butterfly_is_twice_the_belly_less_the_wings():
    targets = with_legs(["2s5s10s", "7y", "3m10y"])
    assert targets == ("3m", "2y", "5y", "7y", "10y", "2s5s10s", "3m10y")
    assert with_spreads(targets, np.array([1.0, 2, 4, 8, 16]))[5:].tolist() == [2 * 4 - 2 - 16, 16 - 1]
