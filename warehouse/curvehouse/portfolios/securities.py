"""What kind of security each row is, and whose, as far as its words and its CUSIP or ISIN tell."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from curvehouse.portfolios.layout import Layout, words

OTHER_ISSUER = "other"
INFLATION_LINKED = "inflation-linked"
FLOATING_RATE = "floating-rate"
_KINDS = {
    INFLATION_LINKED: r"tips?|tii|cpi|infl[a-z]*|index(ed| linked| ratio)|linkers?|i l|il|ukti|dbri|obli|jgbi",
    FLOATING_RATE: r"frns?|tf|float[a-z]*|flt|fltg|variable|var rate|sofr|sonia|euribor",
}
_DERIVATIVE = r"futures?|fut|options?|swaps?|repos?"
_MARKETS = {
    "treasury": r"(us|u s|united states) (treasur[a-z]+|treas|tsy|t|govt?|government)|ust",
    "uk": r"gilts?|ukt|(uk|united kingdom) (treasury|tsy|govt?|government)",
    "germany": r"bund(s|es[a-z]+)?|bobl|schatz|bubill|dbr|obl|bko",
    "japan": r"jgbs?|japan (govt?|government)",
}
_OTHER_ISSUERS = (
    r"corp[a-z]*|inc|plc|agency|agencies|muni[a-z]*|c?mbs|abs|mortgage|fnma|fhlmc|fhlb|ffcb|gnma|fannie|freddie"
    r"|cds?|certificates? of deposit|commercial paper|oat|btps?|bonos?|canada"
)
_ISIN_MARKETS = {"GB": "uk", "DE": "germany", "JP": "japan"}
_DESCRIBING_HEADER = re.compile(
    r"((security|sec|asset|bond|instrument|product|coupon|issue|issuer) )?"
    r"(description|desc|name|type|class|kind|category)|security|bond|issue|issuer|instrument|sector|ticker|market"
)
_CUSIP = re.compile(r"\d{3}[0-9A-Z]{5}\d")
_ISIN = re.compile(r"[A-Z]{2}[0-9A-Z]{9}\d")
_TREASURY_CUSIP = re.compile(r"912[578]")
_BILL_OR_STRIP_CUSIP = re.compile(r"91279|9128(03|20|21|33|34)")
_NO = re.compile(r"|n|no|false|none|nan?|n/a|-+|0*[.,]?0*", re.IGNORECASE)


@dataclass(frozen=True)
class Security:
    market: str | None
    """None where nothing in the row tells."""
    unpriced_kind: str | None
    is_zero_coupon: bool
    is_treasury_issue: bool
    """Whether the row has the CUSIP of a real Treasury issue, which follows the Treasury's calendar of maturities."""


def _mentions(text: str, pattern: str) -> bool:
    return bool(re.search(rf"\b({pattern})\b", text))


def _digit_sum(values: list[int]) -> int:
    """Luhn's sum, which doubles every second value from the right."""
    return sum(sum(divmod(value * (1 + i % 2), 10)) for i, value in enumerate(reversed(values)))


def _is_valid(code: str) -> bool:
    values = [int(character, 36) for character in code]
    if _ISIN.fullmatch(code):
        values = [int(digit) for value in values for digit in str(value)]
    return _digit_sum(values) % 10 == 0


def _codes(layout: Layout) -> list[str]:
    """Each row's CUSIP or ISIN, or nothing. One made-up code in ten has a valid check digit, so most must have."""
    codes = [cell.strip('="').upper() for cell in layout.identifiers()]
    shaped = [code for code in codes if _CUSIP.fullmatch(code) or _ISIN.fullmatch(code)]
    valid = [code for code in shaped if _is_valid(code)]
    trusted = set(valid) if 2 * len(valid) > len(shaped) else set()
    return [code if code in trusted else "" for code in codes]


def _market(code: str, text: str) -> str | None:
    if _ISIN.fullmatch(code):
        is_government = not _mentions(text, _OTHER_ISSUERS)
        return _ISIN_MARKETS.get(code[:2], OTHER_ISSUER) if is_government else OTHER_ISSUER
    if code:
        return "treasury" if _TREASURY_CUSIP.match(code) else OTHER_ISSUER
    for market, pattern in _MARKETS.items():
        if _mentions(text, pattern):
            return market
    return OTHER_ISSUER if _mentions(text, _OTHER_ISSUERS) and not _mentions(text, "treasury") else None


def _unpriced_kind(text: str, coupon: str, flags: str) -> str | None:
    for kind, pattern in _KINDS.items():
        if _mentions(f"{text} {coupon} {flags}", pattern):
            return kind
    return "a derivative or a repo" if _mentions(text, _DERIVATIVE) else None


def read_securities(layout: Layout) -> list[Security]:
    names = [words(label) for label in layout.table.header]
    describing = [i for i, name in enumerate(names) if _DESCRIBING_HEADER.fullmatch(name)]
    describing += [layout.columns[role] for role in ("cusip", "isin", "id") if role in layout.columns]
    remarking = [i for i, name in enumerate(names) if re.fullmatch(r"(note|comment|remark)s?", name)]
    flagging = [i for i, name in enumerate(names) if any(_mentions(name, pattern) for pattern in _KINDS.values())]
    securities = []
    for row, heading, code in zip(layout.table.rows, layout.headings, _codes(layout), strict=True):
        # Letters within a code, as in 912828TF7, are not a word.
        text = words(re.sub(r"\b(?=\w*\d)[0-9A-Za-z]{7,12}\b", "", " ".join([heading, *(row[i] for i in describing)])))
        flags = [names[i] for i in flagging if not _NO.fullmatch(row[i])] + [words(row[i]) for i in remarking]
        code = code[2:11] if len(code) == 12 and code.startswith("US") else code
        securities.append(
            Security(
                market=_market(code, text),
                unpriced_kind=_unpriced_kind(text, words(row[layout.columns["coupon"]]), " ".join(flags)),
                is_zero_coupon=bool(_BILL_OR_STRIP_CUSIP.match(code)) or _mentions(text, "t?bills?|strips?|zeros?"),
                is_treasury_issue=bool(_TREASURY_CUSIP.match(code)),
            )
        )
    return securities


def kind_by_terms(coupon_pct: float, maturity: date, today: date) -> str | None:
    """TIPS and floaters share their CUSIP prefixes with notes, but their terms can give a Treasury issue away.

    In January, April, July and October, the only notes that mature on the 15th are those of three years. Floaters
    mature at those months' ends, and a fixed coupon is a multiple of an eighth, which funds round to two decimals.
    """
    if maturity.month % 3 != 1 or not coupon_pct > 0:
        return None
    if maturity.day == 15 and maturity > today + timedelta(days=3 * 365 + 31):
        return INFLATION_LINKED
    is_in_eighths = abs(coupon_pct - round(coupon_pct * 8) / 8) < 0.0051
    return FLOATING_RATE if maturity.day >= 30 and not is_in_eighths else None
