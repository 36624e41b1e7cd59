"""What a user asks of a refresh."""

from dataclasses import dataclass
from pathlib import Path

from curvehouse.sources.files import OwnData
from curvehouse.store.named_files import NamedFile


@dataclass(frozen=True)
class Request:
    db: Path
    command: str = "refresh"
    """refresh, demo, load, withdraw, accept or unsubscribe. Only the first two fit models."""
    paths: tuple[Path, ...] = ()
    is_offline: bool = False
    is_daily: bool = False
    """Download only what may have changed in the last days."""
    own: OwnData | None = None
    """What the files are, if they are the user's own curve or series."""
    named_files: tuple[NamedFile, ...] = ()
    """Scenarios and portfolios, already read."""
    replace: bool = False
    withdraw: str | None = None
    accept: tuple[str, ...] = ()
    study: str | None = None
    source: str | None = None
    models: tuple[str, ...] = ()
    horizons: tuple[int, ...] = ()
    as_of: int | None = None
    monthly: bool | None = None
    jobs: int | None = None
    scheduler: str | None = None

    @property
    def fits_models(self) -> bool:
        return self.command in ("refresh", "demo")

    @property
    def downloads(self) -> bool:
        return self.command == "refresh" and not self.paths and not self.is_offline
