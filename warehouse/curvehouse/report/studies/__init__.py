"""The report's sections, in a module for each kind of study."""

from collections.abc import Callable
from dataclasses import replace

from curvehouse.report.sections import Section
from curvehouse.report.studies.bonds import bond_section
from curvehouse.report.studies.cycle import cycle_section
from curvehouse.report.studies.daily import daily_section
from curvehouse.report.studies.macro import macro_section
from curvehouse.report.views import OF_STUDY, StudyView

_SECTIONS: dict[str, Callable[[StudyView], Section]] = {
    "macro": macro_section,
    "bonds": bond_section,
    "cycle": cycle_section,
    "daily": daily_section,
}


def study_section(view: StudyView, kind: str) -> Section:
    """The one section of a study of any kind but ``curve``, which has several."""
    section = _SECTIONS[kind](view)
    stale = view.query(f"from results.fits where {OF_STUDY} and is_stale limit 1")
    notes = [] if stale.empty else [f"Some of these results are stale. Run: curvehouse refresh --study {view.study}"]
    return replace(section, title=f"{section.title} ({view.study})", sentences=[*notes, *section.sentences])
