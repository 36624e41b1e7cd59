"""The bond-return study: a chain of monthly updates for each model and seed, and what is read off it."""

from curvehouse_flows.studies.bonds.plan import plan
from curvehouse_flows.studies.bonds.settings import BondStudy
from curvehouse_flows.studies.kind import Kind
from curvehouse_models.affine.model import AFFINE_MODELS

KIND = Kind(BondStudy, plan, lambda _: AFFINE_MODELS)
