"""The publishers that a refresh downloads from."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from zoneinfo import ZoneInfo

from curvehouse.sources import datasets
from curvehouse.sources.dataset import Dataset
from curvehouse.sources.download.client import Pace
from curvehouse.sources.download.dataset import DatasetPublisher
from curvehouse.sources.download.fred import Fred
from curvehouse.sources.download.fred_md import FredMd
from curvehouse.sources.download.markets import BankOfEngland, Bundesbank, Ecb, JapanMof
from curvehouse.sources.download.publisher import Publisher
from curvehouse.sources.download.treasury import Treasury


def _publishers_of(found: tuple[Dataset, ...]) -> list[Publisher]:
    return [DatasetPublisher(dataset, dataset.default_url) for dataset in found if dataset.default_url]


# In the order in which they are asked: the Treasury supplies what FRED left lacking.
PUBLISHERS: tuple[Publisher, ...] = (
    Fred(),
    Treasury(),
    BankOfEngland(),
    Bundesbank(),
    Ecb(),
    JapanMof(),
    FredMd(),
    *_publishers_of(datasets.built_in()),
)


def all_publishers() -> list[Publisher]:
    """With the datasets of other packages."""
    return [*PUBLISHERS, *_publishers_of(datasets.added())]


def _configured_urls() -> dict[str, str]:
    urls: dict[str, str] = {}
    for publisher in all_publishers():
        urls.setdefault(publisher.site, os.environ.get(publisher.variable) or publisher.default_url)
    return urls


@dataclass(frozen=True)
class Publishers:
    """Where, how and when one refresh asks."""

    urls: Mapping[str, str] = field(default_factory=_configured_urls)
    """By site. One that is left out is not asked."""
    pace: Pace = field(default_factory=Pace)
    today: date = field(default_factory=lambda: datetime.now(ZoneInfo("America/New_York")).date())
