"""A scenario is a list of pins. A pin sets one target at one month end, or its average over a quarter."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from curvehouse.errors import CurvehouseError
from curvehouse.sources.dates import parse_date
from curvehouse.sources.yields import tenor_months

Basis = Literal["par", "zero"]
Unit = Literal["bp", "%", ""]
"""A change from the latest close, a level in percent, or a level with no unit written."""
WHEN_FORMS = "a month (2026-12), a quarter (2026Q4) or months ahead (+6m)"

_SPREAD = re.compile(r"(\d{1,3}[mys]){2,3}", re.ASCII)
_QUARTERS = (
    re.compile(r"(?P<year>\d{4})\W?q(?P<quarter>[1-4])", re.ASCII),
    re.compile(r"q(?P<quarter>[1-4])\W{0,2}(?P<year>\d{4}|\d\d)", re.ASCII),
    re.compile(r"(?P<quarter>[1-4])q\W{0,2}(?P<year>\d{4}|\d\d)", re.ASCII),
)
_AHEAD = re.compile(r"\+(\d{1,3}) ?([my])", re.ASCII)
_VALUE = re.compile(r"(?P<sign>[+-]?)(\d{1,6}\.?\d*|\.\d+) ?(?P<unit>bps?|%|)", re.ASCII)


class When(NamedTuple):
    kind: Literal["month", "quarter", "ahead"]
    months: int
    """The month, or the quarter's last, counted from 1970-01. For ``ahead``, counted from the latest close's month."""


@dataclass(frozen=True)
class Pin:
    target: str
    when: When
    value: float
    unit: Unit
    place: str
    """How a message names this pin."""


@dataclass(frozen=True)
class Scenario:
    name: str
    pins: tuple[Pin, ...]
    basis: Basis = "par"
    starts_after_close: bool = False
    """Whether quarters that have begun are moved on, so that the first is the one after the latest close."""
    source: str | None = None
    """The curve that it was loaded for."""


def month_number(day: date) -> int:
    return 12 * (day.year - 1970) + day.month - 1


def read_target(label: str) -> str | None:
    """A yield, slope or butterfly, from a label such as 10 Yr, 3-month or 2s10s."""
    if (months := tenor_months(label)) is not None:
        return f"{months / 12:g}y" if months % 12 == 0 else f"{months:g}m"
    name = label.strip().casefold()
    return name if _SPREAD.fullmatch(name) else None


def read_period(text: str) -> When | None:
    """A quarter, or a number of months ahead."""
    text = text.strip().casefold()
    for form in _QUARTERS:
        if match := form.fullmatch(text):
            year = int(match["year"]) + (2000 if len(match["year"]) == 2 else 0)
            return When("quarter", month_number(date(year, 3 * int(match["quarter"]), 1)))
    if match := _AHEAD.fullmatch(text):
        return When("ahead", int(match[1]) * (12 if match[2] == "y" else 1))
    return None


def read_when(text: str) -> When:
    """On the command line, a date has its year first and in full."""
    if period := read_period(text):
        return period
    if re.match(r"\d{4}\D", text.strip()):
        for order in ("ym", "ymd"):
            if day := parse_date(text, order, date.max):
                return When("month", month_number(day))
    raise CurvehouseError(f"{text!r} is not {WHEN_FORMS}.")


def read_value(text: str) -> tuple[float, Unit]:
    """A level such as 2.60 or 2.60%, or a change such as -100bp."""
    match = _VALUE.fullmatch(text.strip().casefold().replace("\N{MINUS SIGN}", "-"))
    forms = "Write a level in percent, as 2.60, or a change from the latest close with its sign, as -100bp or +50bp."
    if not match:
        raise CurvehouseError(f"{text!r} is not a value. {forms}")
    value, is_change = float(match["sign"] + match[2]), match["unit"].startswith("bp")
    if (is_change and value and not match["sign"]) or (not is_change and match["sign"] == "+"):
        raise CurvehouseError(f"{text!r} could be a level or a change. {forms}")
    return value, "bp" if is_change else "%" if match["unit"] else ""


def read_setting(text: str) -> Pin:
    """A pin such as 3m=2.60@2026-12."""
    match = re.fullmatch(r"([^=@]+)=([^=@]+)@([^=@]+)", text)
    if not match:
        raise CurvehouseError(f"{text!r} is not TARGET=VALUE@WHEN, such as 3m=2.60@2026-12 or 10y=+50bp@+6m.")
    if (target := read_target(match[1])) is None:
        raise CurvehouseError(f"{match[1]!r} is not a target such as 3m, 10y or 2s10s.")
    return Pin(target, read_when(match[3]), *read_value(match[2]), place=text.strip())
