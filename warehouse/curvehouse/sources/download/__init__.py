"""The publishers that a refresh downloads from. To add one, subclass ``Publisher`` and list it here."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from zoneinfo import ZoneInfo

from curvehouse.sources.download.client import Pace
from curvehouse.sources.download.fred import Fred
from curvehouse.sources.download.fred_md import FredMd
from curvehouse.sources.download.publisher import Publisher
from curvehouse.sources.download.treasury import Treasury

# In the order in which they are asked: the Treasury supplies what FRED left lacking.
PUBLISHERS: tuple[Publisher, ...] = (Fred(), Treasury(), FredMd())


def _configured_urls() -> dict[str, str]:
    return {publisher.name: os.environ.get(publisher.variable) or publisher.default_url for publisher in PUBLISHERS}


@dataclass(frozen=True)
class Publishers:
    """Where, how and when one refresh asks."""

    urls: Mapping[str, str] = field(default_factory=_configured_urls)
    """By publisher's name. One that is left out is not asked."""
    pace: Pace = field(default_factory=Pace)
    today: date = field(default_factory=lambda: datetime.now(ZoneInfo("America/New_York")).date())
