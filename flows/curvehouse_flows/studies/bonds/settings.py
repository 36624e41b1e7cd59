"""What a bond-return study's file may say."""

from typing import Literal

from pydantic import Field

from curvehouse_flows.studies.common import Horizons, Month, Names, Seeds, Study
from curvehouse_models.affine.model import AffineSettings


class BondStudy(Study):
    kind: Literal["bonds"]
    models: Names
    horizons: Horizons = (1, 3, 6, 9, 12)
    seeds: Seeds = (0,)
    first_month: Month = "1985-01"
    first_origin: Month = "2007-12"
    """The last month of the warm-up."""
    first_scored_origin: Month = "2007-12"
    particles: int = Field(default=2000, ge=200, le=100_000)
    latent_scale: Literal["estimate", "freeze"] = "estimate"

    @property
    def settings(self) -> AffineSettings:
        return AffineSettings(self.particles, self.latent_scale == "freeze")
