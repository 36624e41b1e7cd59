"""What a forecaster is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field

from curvehouse_models.arrays import Floats
from curvehouse_models.curves.history import Known


@dataclass(frozen=True)
class Forecast:
    values_pct: Floats
    """(K,), in the order of ``Known.targets``."""
    importance: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """For each thing predicted, each predictor series' share."""


@dataclass(frozen=True, kw_only=True)
class Forecaster(ABC):
    """A frozen dataclass. Its fields are its settings: changing one refits every origin."""

    version: int = 1
    uses_macro: bool = False
    curve_model: str | None = None
    inputs: tuple[str, ...] = ()
    """Loaded series by name, such as ``pmi`` or ``spf_bill_2``. They arrive in ``Known.inputs``."""

    @abstractmethod
    def forecast(self, known: Known, horizon: int, *, seed: int) -> Forecast:
        """Forecast every target ``horizon`` months ahead, or raise ``NoForecast``."""
