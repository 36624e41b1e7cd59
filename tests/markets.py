"""Small files in the layouts of the other markets' publishers, with invented values."""

import io

import openpyxl
import pandas as pd

from curvehouse.sources.bundesbank import series_key

SVENSSON = {"B0": 3.0, "B1": -1.5, "B2": 2.25, "B3": -0.5, "T1": 1.5, "T2": 9.0}
JAPAN_TENORS = [*range(1, 11), 15, 20, 25, 30, 40]


def bundesbank(code, days, *, is_english=True, value=None):
    key = f"BBSIS.{series_key(code)}"
    header = f'"",{key},{key}_FLAGS\n"",Term structure,\nDecimals,5,\nlast update,2024-06-06 11:54:33,\n'
    rows = "".join(f"{day},{SVENSSON[code] if value is None else value:.5f},\n" for day in days)
    text = f"{header}{rows}"
    if not is_english:
        text = header.replace(",", ";") + rows.replace(",", ";").replace(".", ",")
    return f"\ufeff{text}".encode()


def gilts(month_ends, curve="nominal"):
    """The forwards come first and are 1 point higher."""
    book = openpyxl.Workbook()
    for title, heading, level in [("2. fwd curve", "forward", 5.1), ("4. spot curve", "spot", 4.1)]:
        sheet = book.create_sheet(title)
        for row in [
            (None, f"UK {curve} {heading} curve"),
            (),
            ("Maturity",),
            ("years:", 0.5, 1, 10),
            ("FAMEDATE", "X"),
        ]:
            sheet.append(row)
        for day in month_ends:
            sheet.append((pd.Timestamp(day), None, level, level + 0.5))
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def ecb_api(tenor, days, issuers="A"):
    rows = "".join(f"YC.B.U2.EUR.4F.G_N_{issuers}.SV_C_YM.SR_{tenor},B,{day},2.5,A\n" for day in days)
    return f"KEY,FREQ,TIME_PERIOD,OBS_VALUE,OBS_STATUS\n{rows}".encode()


def japan(days, title="Interest Rate"):
    header = f"{title}{',' * 15}(Unit : %)\nDate,{','.join(f'{years}Y' for years in JAPAN_TENORS)}\n"
    rows = "".join(f"{day.replace('-', '/')},{'1.25,' * 14}-\n" for day in days)
    return f"{header}{rows}".encode() + b'"  \x81\xa6If you cannot download the latest data, try again."' + b"," * 15


def weekdays(first, last):
    return pd.bdate_range(first, last).strftime("%Y-%m-%d").tolist()
