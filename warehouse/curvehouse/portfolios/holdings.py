"""A file of holdings as a table, in which every row can be priced or says why not."""

from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.portfolios.amounts import CURRENCY_SIGN, read_amounts
from curvehouse.portfolios.layout import Layout, find_layout, missing_roles, words
from curvehouse.portfolios.maturities import read_maturities
from curvehouse.portfolios.securities import OTHER_ISSUER, Security, kind_by_terms, read_securities
from curvehouse.sources.files import unpack
from curvehouse.sources.formats import read_sheets
from curvehouse.sources.sheet import HEADER_ROWS, Sheet, listed, refuse

MAX_BYTES = 20_000_000
_CURRENCIES = {"$": "USD", "US$": "USD", "£": "GBP", "€": "EUR", "¥": "JPY"}
COLUMN_TYPES = {
    "line": "int64",
    "cusip": "string",
    "description": "string",
    "coupon_pct": "float64",
    "maturity_date": "datetime64[s]",
    "par": "float64",
    "currency": "string",
    "market": "string",
    "unpriced_reason": "string",
}


def _no_header(name: str, sheets: list[Sheet]) -> CurvehouseError:
    missing = min((missing_roles(row) for sheet in sheets for row in sheet.rows[:HEADER_ROWS]), key=len)
    cause = f"no header names the {' or the '.join(missing)}."
    return refuse(name, f"{cause} Holdings need the columns coupon, maturity and par, and may have cusip.")


def _only_layout(name: str, data: bytes, notes: list[str]) -> Layout:
    sheets = read_sheets(name, data, notes)
    layouts = {sheet.title: layout for sheet in sheets if (layout := find_layout(sheet))}
    if not layouts:
        raise _no_header(name, sheets)
    if len(layouts) > 1:
        cause = f"sheets {listed(map(repr, layouts))} each list holdings, and may be parts or versions of a portfolio."
        raise refuse(name, f"{cause} Put the holdings to be priced on one sheet, in a file of its own.")
    (layout,) = layouts.values()
    return layout


def _check_one_day(layout: Layout) -> None:
    days = sorted(set(layout.cells("as_of")) - {""})
    if len(days) > 1:
        cause = f"the file has holdings as of several days ({listed(days)}), which would be added up. Keep one day."
        raise layout.table.refuse(cause, column=layout.columns["as_of"])


def _printable(text: str) -> str | None:
    """Text that is safe to show in a terminal."""
    return "".join(character if character.isprintable() else " " for character in text).strip() or None


def _currencies(layout: Layout) -> list[str | None]:
    header = layout.table.header[layout.columns["par"]].upper().replace("_", " ")
    currencies = []
    for stated, amount in zip(layout.cells("currency"), layout.cells("par"), strict=True):
        sign = CURRENCY_SIGN.search(amount) or CURRENCY_SIGN.search(header)
        currency = stated.upper().strip("-") or (sign[0] if sign else "")
        currencies.append(_printable(_CURRENCIES.get(currency, currency)))
    return currencies


def _unpriced_reason(security: Security, coupon_pct: float, maturity: date | None, par: float) -> str | None:
    if security.unpriced_kind:
        return security.unpriced_kind
    if maturity is None:
        return "no maturity date"
    if security.market == OTHER_ISSUER:
        return "not an issue of this market's government"
    if np.isnan(par):
        return "no par amount"
    if np.isnan(coupon_pct):
        return "no coupon: write 0 for a bill or a strip"
    if security.is_zero_coupon and coupon_pct > 0:
        return "a bill or a strip, yet it has a coupon: write 0"
    if security.is_treasury_issue and (kind := kind_by_terms(coupon_pct, maturity, date.today())):
        return f"{kind}, to judge by its CUSIP, coupon and maturity"
    return None


def read_holdings(name: str, data: bytes, notes: list[str]) -> pd.DataFrame:
    """A row for each holding, indexed by its line in the file. What was assumed or skipped is added to ``notes``."""
    layout = _only_layout(name, data, notes)
    _check_one_day(layout)
    securities, maturities = read_securities(layout), read_maturities(layout)
    is_fixed_rate = [
        maturity is not None and not security.unpriced_kind and security.market != OTHER_ISSUER
        for security, maturity in zip(securities, maturities, strict=True)
    ]
    coupons, pars = read_amounts(layout, is_fixed_rate)
    coupons = np.where(np.isnan(coupons) & [security.is_zero_coupon for security in securities], 0.0, coupons)
    par_label = layout.table.header[layout.columns["par"]]
    if not {"par", "face", "nominal", "principal"} & set(words(par_label).split()):
        layout.table.note(f"took {par_label!r} as the par amount, and not as a count of bonds or a market value.")
    columns = {
        "line": layout.table.lines,
        "cusip": [_printable(cell) for cell in layout.identifiers()],
        "description": [_printable(cell) for cell in layout.cells("description")],
        "coupon_pct": coupons,
        "maturity_date": np.array(maturities, "datetime64[D]"),
        "par": pars,
        "currency": _currencies(layout),
        "market": [security.market for security in securities],
        "unpriced_reason": list(map(_unpriced_reason, securities, coupons, maturities, pars)),
    }
    return pd.DataFrame(columns).astype(COLUMN_TYPES).set_index("line")


def read_holdings_file(path: Path, notes: list[str]) -> pd.DataFrame:
    if not path.is_file():
        raise refuse(str(path), "this is not a file. Give one CSV file or workbook of holdings.")
    if path.stat().st_size > MAX_BYTES:
        raise refuse(path.name, f"the file is past the limit of {MAX_BYTES // 10**6} MB for holdings. Split it.")
    (name, data), *others = unpack(path.name, path.read_bytes())
    if others:
        raise refuse(path.name, "the zip holds several tables. Give one file of holdings.")
    return read_holdings(name, data, notes)
