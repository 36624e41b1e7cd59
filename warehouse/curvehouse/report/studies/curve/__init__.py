"""The report's parts on one curve study: its first screen, its sections and its appendix."""

from curvehouse.portfolios.stored import portfolio_sections
from curvehouse.report.outlook import Outlook
from curvehouse.report.sections import Section, Summary
from curvehouse.report.studies.curve.fits import fits_section
from curvehouse.report.studies.curve.headlines import find_headlines
from curvehouse.report.studies.curve.ranges import ranges_section
from curvehouse.report.studies.curve.reasons import reasons_section
from curvehouse.report.studies.curve.record import other_study_sections, record_section
from curvehouse.report.studies.curve.scenarios import scenario_sections
from curvehouse.report.studies.curve.summary import summary
from curvehouse.report.studies.curve.trading import trading_section


def curve_parts(outlook: Outlook) -> tuple[Summary, list[Section], list[Section]]:
    headlines = find_headlines(outlook)
    sections = [ranges_section(headlines), reasons_section(headlines), record_section(headlines)]
    sections += [*scenario_sections(headlines), *portfolio_sections(outlook.connection, outlook.source)]
    cautions = [caution for caution in outlook.cautions() if caution not in headlines.cautions]
    month_ends = Section("Every month-end forecast", [*cautions, *outlook.legend()], outlook.tables())
    appendix = [month_ends, trading_section(outlook), fits_section(outlook), *other_study_sections(outlook)]
    return summary(headlines), sections, appendix
