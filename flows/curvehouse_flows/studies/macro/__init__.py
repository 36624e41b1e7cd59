"""The macro study: a grid of learners, feature sets and targets, on revised data and in real time."""

from curvehouse_flows.studies.kind import Kind
from curvehouse_flows.studies.macro.plan import plan
from curvehouse_flows.studies.macro.settings import MacroStudy

KIND = Kind(MacroStudy, plan, lambda study: study.models)
