"""The named curve models, each of which fits one month at a time."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from curvehouse_models.arrays import Floats
from curvehouse_models.curves.svensson import BASELINE_DECAYS, CurveFit, fit_betas, loadings, search_decays
from curvehouse_models.curves.swarm import fit_by_swarm
from curvehouse_models.curves.targets import maturities_of
from curvehouse_models.walk_forward import NoForecast, Panel


@dataclass(frozen=True)
class CurveModel:
    method: Literal["fixed", "pooled", "global", "swarm"]
    humps: int = 2
    has_floor: bool = False
    version: int = 1

    @property
    def has_moving_decays(self) -> bool:
        """Each month has its own decays, so that the betas of two months belong to different loadings."""
        return self.method in ("global", "swarm")

    def betas_at(self, maturities: Floats, yields: Floats, decays: Floats) -> Floats:
        """Every month's betas (T, F) for ``yields`` (T, K) at one set of decays; NaN where too few are quoted.

        They are plain least squares. A bound would bind in some months only, and put steps in the series.
        """
        betas = np.full((len(yields), 2 + self.humps), np.nan)
        if np.isnan(decays).any():
            return betas
        design = loadings(maturities, decays)
        for row, curve in enumerate(yields):
            known = np.isfinite(curve)
            if known.sum() >= self.humps + 3:
                betas[row] = np.linalg.lstsq(design[known], curve[known])[0]
        return betas

    def fit(self, maturities: Floats, yields: Floats, earlier: CurveFit | None, *, seed: int) -> CurveFit:
        """``earlier`` is the swarm's warm start, or the fit whose decays a pooled model keeps."""
        if len(maturities) < self.humps + 3:
            raise NoForecast(f"fewer than {self.humps + 3} key maturities to fit a curve to")
        if self.method == "swarm":
            return fit_by_swarm(maturities, yields, earlier, has_floor=self.has_floor, seed=seed)
        if self.method == "global":
            return fit_betas(maturities, yields, search_decays(maturities, yields[None]))
        if self.method == "fixed":
            return fit_betas(maturities, yields, np.array(BASELINE_DECAYS[: self.humps]))
        if earlier is None:
            raise NoForecast("no decays to keep")
        return fit_betas(maturities, yields, earlier.decays)


def quoted(panel: Panel, month: int) -> tuple[Floats, Floats]:
    """The maturities of a panel of yields (T, K) that are quoted in a month, and their yields."""
    yields = panel.values[month - panel.first_month]
    is_quoted = np.isfinite(yields)
    return np.array(list(maturities_of(panel.names).values()), dtype=float)[is_quoted], yields[is_quoted]


def pooled_decays(panel: Panel) -> Floats:
    """The one pair that best fits the months which quote the same maturities as the last."""
    is_quoted = np.isfinite(panel.values)
    alike = panel.values[(is_quoted == is_quoted[-1]).all(axis=1)][:, is_quoted[-1]]
    maturities, _ = quoted(panel, panel.first_month + len(panel.values) - 1)
    return search_decays(maturities, np.ascontiguousarray(alike))


CURVE_MODELS = {
    "dns": CurveModel("fixed", humps=1),
    "dnss": CurveModel("fixed"),
    "dnss_global": CurveModel("global"),
    "dnss_pooled": CurveModel("pooled"),
    "dnss_pso": CurveModel("swarm"),
    "dnss_pso_zlb": CurveModel("swarm", has_floor=True),
}
