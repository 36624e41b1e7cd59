"""The report's sections, in a module named after each kind of study."""

from dataclasses import replace
from importlib import import_module

from curvehouse.report.sections import Section
from curvehouse.report.views import OF_STUDY, StudyView


def study_section(view: StudyView, kind: str) -> Section:
    """The one section of a study of any kind but ``curve``, which has several."""
    section: Section = import_module(f"{__name__}.{kind}").section(view)
    stale = view.query(f"from results.fits where {OF_STUDY} and is_stale limit 1")
    notes = [] if stale.empty else [f"Some of these results are stale. {view.advice}"]
    return replace(section, title=f"{section.title} ({view.study})", sentences=[*notes, *section.sentences])
