"""The outlook of a model that forecasts from month ends alone, in the zero yields that its record is in."""

from dataclasses import replace

from curvehouse.errors import CurvehouseError
from curvehouse.report.morning.screen import Choice, Screen
from curvehouse.report.outlook import Outlook
from curvehouse.report.recession import recession_sentences
from curvehouse.report.sections import Section


def zero_yield_screen(outlook: Outlook, choice: Choice) -> Screen:
    if choice.basis == "par":
        raise CurvehouseError(
            f"The bands and the record of {outlook.model} in the study {outlook.study!r} are in zero yields. "
            "Leave out --basis: the column par has its forecasts as par yields."
        )
    rows = outlook.rows("outlook", "horizon_months, sort_order") if choice.shows_all or choice.to else outlook.forecasts
    origin = rows["origin_month"].iloc[0]
    rows = replace(choice, shows_all=True).select(outlook, rows, origin)
    title = f"Outlook from origin {origin:%Y-%m}: study {outlook.study}, source {outlook.source}, model {outlook.model}"
    sections = [
        Section(title, [*outlook.headline(), *recession_sentences(outlook)], outlook.tables(rows)),
        Section("", outlook.legend()),
    ]
    return Screen(rows.assign(basis="zero"), sections, outlook.cautions(), outlook.age_warning())
