"""Coupons in percent, and par amounts that are negative for a short position."""

import re
import unicodedata
from dataclasses import replace

import numpy as np

from curvehouse.portfolios.layout import Layout, words
from curvehouse.sources.numbers import read_numbers
from curvehouse.sources.releases import Floats

CURRENCY_SIGN = re.compile(r"(US)?\$|[£€¥]|(?<![A-Z])(USD|GBP|EUR|JPY)(?![A-Z])")
MAX_COUPON_PCT = 20
MAX_PAR = 1e15
# A bare 0.04 may always be 4%. Up to 0.2 both readings have been issued: 0.125 is an eighth, or 12.5%.
_LOWEST_BARE_COUPON = 0.1
_HIGHEST_DECIMAL_COUPON = MAX_COUPON_PCT / 100
_FRACTION = re.compile(r"((?P<whole>\d+)[ -]+)?(?P<above>\d)/(?P<below>[248]) ?%?")
_PAR_SCALES = {r"0{3}s?|k|thousands?": 1e3, r"0{6}s?|mm|mn|millions?": 1e6, r"bn|billions?": 1e9}
_SIDES = {"long": 1, "l": 1, "buy": 1, "b": 1, "short": -1, "s": -1, "sell": -1, "sold": -1}


def _fraction(cell: str) -> float | None:
    """A coupon as dealers write it: 4 5/8, or with the fraction as one character."""
    spaced = re.sub("(?=[¼-¾⅛-⅞])", " ", cell)
    match = _FRACTION.fullmatch(unicodedata.normalize("NFKC", spaced).replace("\N{FRACTION SLASH}", "/").strip())
    return int(match["whole"] or 0) + int(match["above"]) / int(match["below"]) if match else None


def _par_scale(layout: Layout) -> float:
    column = layout.columns["par"]
    units = words(layout.table.header[column]).replace("000 000", "000000").split()
    if "m" in units:
        cause = "M means thousands to some and millions to others. Write 'thousands' or 'millions' in the header."
        raise layout.table.refuse(cause, column=column)
    return next((scale for unit, scale in _PAR_SCALES.items() if any(re.fullmatch(unit, u) for u in units)), 1.0)


def _numbers(layout: Layout, coupons: list[str], *, is_par_scaled: bool) -> Floats:
    """Both columns (rows, 2) are read together, so that the coupons' decimal mark settles that of the amounts."""
    table = layout.table
    pars = [CURRENCY_SIGN.sub("", cell).replace(" ", "") for cell in layout.cells("par")]
    # No coupon is in the thousands, and no sum of money has three decimals.
    coupons = [re.sub(r"(?<=,\d{3})(?!\d)", "0", cell) for cell in coupons]
    if not is_par_scaled and not any("," in cell for cell in coupons):
        pars = [cell.replace(",", "") if re.fullmatch(r"\W?[1-9]\d{0,2},\d{3}\)?", cell) else cell for cell in pars]
    dotted = [row for row, cell in enumerate(pars) if re.fullmatch(r"\W?[1-9]\d{0,2}\.\d{3}\)?", cell)]
    if dotted and not re.search(r"[.,]", "".join(coupons)) and all(cell.count(".") < 2 for cell in pars):
        cause = f"the point in {pars[dotted[0]]!r} could mark decimals or thousands. Write the amount without it."
        raise table.refuse(cause, dotted[0], layout.columns["par"])
    header = [table.header[layout.columns[role]] for role in ("coupon", "par")]
    rows = [list(pair) for pair in zip(coupons, pars, strict=True)]
    for row, cell in enumerate(pars):
        if cell.endswith("%"):
            raise table.refuse(f"{cell!r} is a weight. Give the par amount.", row, layout.columns["par"])
    return read_numbers(replace(table, header=header, rows=rows), [0, 1], percent_sign=1)


def _in_percent(layout: Layout, coupons: Floats, is_bare: list[bool], is_checked: list[bool]) -> Floats:
    """``is_bare`` marks the cells that do not show their own unit."""
    table, column, cells = layout.table, layout.columns["coupon"], layout.cells("coupon")
    units = set(words(table.header[column]).split())
    scale = 100 if units & {"decimal", "fraction"} else 0.01 if units & {"bp", "bps"} else 1
    coupons = np.where(is_bare, np.round(coupons * scale, 10), coupons)
    says_percent = "%" in table.header[column] or bool(units & {"pct", "percent", "percentage", "cent"})
    is_percent = says_percent or bool((coupons[is_bare] > _HIGHEST_DECIMAL_COUPON).any())
    for row in np.flatnonzero(is_checked):
        coupon = coupons[row]
        is_small = coupon < _LOWEST_BARE_COUPON if is_percent else coupon <= _HIGHEST_DECIMAL_COUPON
        if is_bare[row] and scale == 1 and coupon > 0 and is_small:
            cause = f"the coupon {cells[row]!r} could be {coupon:g}% or {100 * coupon:g}%."
            advice = "Write it with a % sign or, if every coupon is a decimal, name the column coupon_decimal."
            raise table.refuse(f"{cause} {advice}", int(row), column)
        if coupon < 0 or coupon > MAX_COUPON_PCT:
            cause = f"{cells[row]!r} reads as a coupon of {coupon:g}%, which is not between 0 and {MAX_COUPON_PCT}%."
            raise table.refuse(f"{cause} Give the yearly rate in percent, such as 4.625.", int(row), column)
    return coupons


def _signed(layout: Layout, pars: Floats) -> Floats:
    signed = pars.copy()
    for row, side in enumerate(layout.cells("side")):
        sign = _SIDES.get(side.casefold())
        if side and sign is None and not np.isnan(pars[row]):
            raise layout.table.refuse(f"{side!r} is neither long nor short.", row, layout.columns["side"])
        if sign == 1 and pars[row] < 0:
            cause = f"the position is {side!r}, but its par amount is negative. Correct one of them."
            raise layout.table.refuse(cause, row, layout.columns["side"])
        if sign == -1:
            signed[row] = -abs(pars[row])
    return signed


def read_amounts(layout: Layout, is_fixed_rate: list[bool]) -> tuple[Floats, Floats]:
    """Coupons and par amounts, NaN where blank. Only a fixed-rate bond's coupon has to make sense."""
    cells = layout.cells("coupon")
    spelt = [0.0 if cell.casefold() in ("zero", "zero coupon", "nil") else _fraction(cell) for cell in cells]
    figures = [
        cell if value is None and (is_fixed or re.fullmatch(r"[\d.,]+ ?%?", cell)) and cell.strip("-") else ""
        for cell, value, is_fixed in zip(cells, spelt, is_fixed_rate, strict=True)
    ]
    scale = _par_scale(layout)
    coupons, pars = _numbers(layout, figures, is_par_scaled=scale != 1).T
    coupons = np.array([read if value is None else value for read, value in zip(coupons, spelt, strict=True)])
    is_bare = [bool(cell) and "%" not in cell for cell in figures]
    if (is_huge := np.abs(pars) > MAX_PAR / scale).any():
        cause = f"the amount is past the limit of {MAX_PAR:,.0f}. Correct it."
        raise layout.table.refuse(cause, int(is_huge.argmax()), layout.columns["par"])
    return _in_percent(layout, coupons, is_bare, is_fixed_rate), _signed(layout, pars * scale)
