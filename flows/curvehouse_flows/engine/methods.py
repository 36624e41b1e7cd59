"""What is run at each origin: a method, and its tracks through the ledger."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from curvehouse.store.results import Variant
from curvehouse_flows.engine.fingerprints import settings_digest
from curvehouse_flows.engine.inputs import Input, Provenance, merged
from curvehouse_models.walk_forward import digest

Inputs = Mapping[str, Input[Any]]
"""By the name of the parameter that takes each."""
NO_VARIANT = Variant()


@dataclass(frozen=True)
class Track:
    """One method at one horizon and variant: a fit for each origin."""

    method: "Method"
    horizon_months: int
    variant: Variant
    work: Callable[..., Any]
    inputs: Inputs
    digest: int
    provenance: Provenance


class Method:
    """A function of its settings and its inputs, and of nothing else.

    Every argument is part of the fingerprint, so none can be forgotten. Raise ``version`` when the code changes the
    numbers. ``context`` is whatever else decides what the method sees, such as the window. It enters the label, so that
    a track record under one label is of one kind.
    """

    def __init__(
        self, step: str, model: str, work: Callable[..., Any], *settings: object, version: int, context: object = None
    ) -> None:
        self.step, self.model = step, model
        self._work = partial(work, *settings)
        self._digest = settings_digest(step, model, version, settings, context)
        self.label = f"{version}-{self._digest % 16**8:08x}"

    def track(
        self, *arguments: object, horizon: int = 0, variant: Variant = NO_VARIANT, inputs: Inputs | None = None
    ) -> Track:
        """``arguments`` follow the settings. ``inputs`` are this track's own, and the same at each of its origins."""
        inputs = inputs or {}
        parts = [(name, part.digest) for name, part in inputs.items()]
        return Track(
            self,
            horizon,
            variant,
            partial(self._work, *arguments),
            inputs,
            digest(self._digest, horizon, variant, settings_digest(arguments), parts),
            merged(part.provenance for part in inputs.values()),
        )
