"""Targets, which their names define: a yield (7y, 18m), a slope (2s10s, 3m10y) or a butterfly (2s5s10s).

A slope is the longer yield less the shorter. A butterfly is twice the belly less the wings.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from curvehouse_models.arrays import Floats

LONGEST_MONTHS = 360
Kind = Literal["yield", "slope", "curvature"]
_SHAPES: dict[int, tuple[Kind, tuple[int, ...]]] = {
    1: ("yield", (1,)),
    2: ("slope", (-1, 1)),
    3: ("curvature", (-1, 2, -1)),
}


class Target(NamedTuple):
    name: str
    kind: Kind
    maturities: tuple[int, ...]
    """Of its legs, in months, shortest first."""
    weights: tuple[int, ...]


def yield_name(months: int) -> str:
    return f"{months // 12}y" if months % 12 == 0 else f"{months}m"


@cache
def parse_target(text: str) -> Target:
    """Any letter case will do. A yield goes by one name, so 24m is 2y."""
    name = text.strip().lower()
    if not re.fullmatch(r"\d{1,3}[my]|(\d{1,3}[mys]){2,3}", name, re.ASCII):
        raise ValueError(f"{text!r} is not a target such as 7y, 18m, 3m10y, 2s10s or 2s5s10s")
    months = tuple(int(count) * (1 if unit == "m" else 12) for count, unit in re.findall(r"(\d+)(\D)", name))
    if list(months) != sorted(set(months)):
        raise ValueError(f"the legs of {text!r} must go from the shortest maturity to the longest")
    if months[0] < 1 or months[-1] > LONGEST_MONTHS:
        raise ValueError(f"the maturities of {text!r} must lie between 1 month and {LONGEST_MONTHS // 12} years")
    kind, weights = _SHAPES[len(months)]
    return Target(yield_name(months[0]) if kind == "yield" else name, kind, months, weights)


def maturities_of(names: Iterable[str]) -> dict[str, int]:
    """The yields among these targets, with their maturities in months."""
    return {target.name: target.maturities[0] for target in map(parse_target, names) if target.kind == "yield"}


def with_legs(names: Iterable[str]) -> tuple[str, ...]:
    """Every yield that these targets are made of, by maturity, and then the slopes and butterflies."""
    targets = list(map(parse_target, names))
    yields = sorted({months for target in targets for months in target.maturities})
    spreads = dict.fromkeys(target.name for target in targets if target.kind != "yield")
    return (*map(yield_name, yields), *spreads)


def with_spreads(targets: Sequence[str], yields: Floats) -> Floats:
    """Extend yields (..., maturities), which come first in ``targets``, with the slopes and butterflies that follow."""
    spreads = []
    for target in map(parse_target, targets[yields.shape[-1] :]):
        legs = (yields[..., [targets.index(yield_name(months))]] for months in target.maturities)
        spreads.append(sum(weight * leg for weight, leg in zip(target.weights, legs, strict=True)))
    return np.concatenate([yields, *spreads], axis=-1)


def legs_table(names: Iterable[str]) -> pd.DataFrame:
    """A row for each leg of these targets and of the yields that they are made of, for the dbt Python model."""
    rows = [
        (target.name, target.kind, position, months, weight, leg_number, len(target.weights))
        for position, target in enumerate(map(parse_target, with_legs(names)), 1)
        for leg_number, (months, weight) in enumerate(zip(target.maturities, target.weights, strict=True), 1)
    ]
    columns = ["series", "kind", "sort_order", "maturity_months", "weight", "leg_number", "n_legs"]
    legs = pd.DataFrame(rows, columns=columns)
    return legs.astype(dict.fromkeys(legs.columns[2:], "int32"))
