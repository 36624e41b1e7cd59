"""What a fit is handed: a value that is read only if the fit runs, and all that a plan must know without it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache, partial
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

from curvehouse.errors import CurvehouseError
from curvehouse_flows.engine.fingerprints import settings_digest
from curvehouse_models.walk_forward import NoForecast, digest

T = TypeVar("T", covariant=True)
R = TypeVar("R")

HINDSIGHT = date.max
"""The day given to revised data whose earlier forms were not kept: no origin knew it."""


class MissingData(CurvehouseError):
    """A study's data is not loaded."""


class Provenance(NamedTuple):
    known_on: date = date.min
    """The day by which all of it had been published."""
    file_ids: frozenset[int] = frozenset()
    vintage_month: int | None = None
    """The newest FRED-MD vintage in it."""


@lru_cache(maxsize=10_000)
def union(first: frozenset[int], second: frozenset[int]) -> frozenset[int]:
    """One of the two where that will do, so that thousands of fits share a few sets."""
    if first <= second:
        return second
    return first if second <= first else first | second


def merged(parts: Iterable[Provenance]) -> Provenance:
    known_on, file_ids, vintage = Provenance()
    for part in parts:
        known_on = max(known_on, part.known_on)
        file_ids = union(file_ids, part.file_ids)
        if part.vintage_month is not None and (vintage is None or part.vintage_month > vintage):
            vintage = part.vintage_month
    return Provenance(known_on, file_ids, vintage)


@dataclass(frozen=True)
class Input(Generic[T]):
    digest: int
    """Changes whenever the value would."""
    provenance: Provenance
    read: Callable[[], T]
    """May raise ``NoForecast``, which becomes the fit's reason."""

    def read_once(self) -> "Input[T]":
        """The same input, for several fits to share."""
        return Input(self.digest, self.provenance, cache(self.read))


def unavailable(reason: str) -> Input[Any]:
    """Stands for data that a snapshot lacks, so that the fit is on record with its reason."""

    def read() -> NoReturn:
        raise NoForecast(reason)

    return Input(digest(reason), Provenance(), read)


def joined(build: Callable[..., R], **parts: Input[Any]) -> Input[R]:
    """One input that ``build`` makes from the values of others. The arguments of a ``partial`` count as content."""
    settings = settings_digest(build.args, build.keywords) if isinstance(build, partial) else None
    return Input(
        digest(settings, [(name, part.digest) for name, part in parts.items()]),
        merged(part.provenance for part in parts.values()),
        lambda: build(**{name: part.read() for name, part in parts.items()}),
    )
