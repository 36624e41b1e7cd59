"""One distribution for every key yield at every coming month end.

Each yield's own distribution is that of its published bands. They are tied together as a multivariate Student's t:
a path is a correlated normal draw times one random scale, so a wild path is wild at every maturity and in every
month. The lower bound then slows any yield that falls below it. Everything is in percent a year.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from curvehouse_models.arrays import Floats
from curvehouse_models.evaluation.error_shape import DEGREES_OF_FREEDOM, slowed_below_bound, typical_errors_at

VERSION = 1
N_PATHS = 2000


@dataclass(frozen=True)
class Joint:
    """Zero yields at M month ends and K maturities. ``typical_error`` and ``room`` are as in ``ranges.Ranges``."""

    forecasts: Floats
    """(M, K)"""
    typical_error: Floats
    """(M, K)"""
    room: Floats
    """(M, K)"""
    correlation: Floats
    """(M * K, M * K), of the errors before the bound, in the order of ``forecasts.ravel()``."""

    def errors(self, n_paths: int = N_PATHS, *, seed: int) -> Floats:
        """Draws (n_paths, M, K) of outcomes less forecasts, before the bound. ``n_paths`` is even.

        Paths come in mirrored pairs, and each yield's draws are moved to the evenly spaced quantiles of their ranks
        (Iman and Conover, 1982). So no sampling noise parts a yield's draws from its forecast and its bands.
        """
        n_pairs = n_paths // 2
        normals = np.random.default_rng(seed).standard_normal((n_pairs, len(self.correlation)))
        scales = special.chdtri(DEGREES_OF_FREEDOM, (np.arange(n_pairs) + 0.5) / n_pairs) ** -0.5
        drawn = np.linalg.cholesky(self.correlation) @ normals.T * scales
        sizes = np.empty_like(drawn)
        upper_half = typical_errors_at((np.arange(n_pairs, n_paths) + 0.5) / n_paths)
        np.put_along_axis(sizes, np.argsort(np.abs(drawn), axis=1), upper_half, axis=1)
        half = np.copysign(sizes, drawn).T.reshape(n_pairs, *self.forecasts.shape) * self.typical_error
        return np.stack([half, -half], axis=1).reshape(n_paths, *self.forecasts.shape)

    def yields(self, errors: Floats) -> Floats:
        """The yields (..., M, K) that these errors lead to."""
        return self.forecasts + slowed_below_bound(errors, self.room)

    def draw(self, n_paths: int = N_PATHS, *, seed: int) -> Floats:
        """Zero yields (n_paths, M, K)."""
        return self.yields(self.errors(n_paths, seed=seed))

    @property
    def dispersion(self) -> Floats:
        """(M * K, M * K): the covariance of the errors before the bound, up to one factor."""
        sizes = self.typical_error.ravel()
        return self.correlation * np.outer(sizes, sizes)
