"""What a kind of study supplies."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from curvehouse_flows.engine.datasets import Datasets
from curvehouse_flows.engine.tasks import Plan, Scope
from curvehouse_flows.studies.common import Study


class Kind(NamedTuple):
    settings: type[Study]
    plan: Callable[[Datasets, Any, Scope], Plan]
    models: Callable[[Study], Sequence[str]]
    """Those that a run of this study can be asked for."""
    takes_other_horizons: bool = False
