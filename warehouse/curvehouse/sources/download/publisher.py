"""What a publisher declares."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from typing import NamedTuple

from curvehouse.sources.download.client import Client
from curvehouse.sources.download.holdings import Holdings
from curvehouse.sources.files import read_file, unpack

LISTING = "the list of files"
"""Stands for a file's name when the publisher's links could not be had."""


class Link(NamedTuple):
    name: str
    url: str


class Publisher(ABC):
    """A source of yields or of macro data. A plain series needs only a ``Dataset``."""

    name: str
    title: str
    default_url: str
    has_fixed_files = False
    """A name always means the same bytes, so what a failed refresh left behind is not fetched again."""

    @property
    def curve(self) -> str | None:
        """The curve that it supplies, if any. It is then asked only for a study on that curve."""
        return None

    @property
    def site(self) -> str:
        """Publishers of one site share its address and its pace."""
        return self.name

    @property
    def variable(self) -> str:
        """The environment variable that replaces the address."""
        return f"CURVEHOUSE_{self.site.upper()}_URL"

    @abstractmethod
    def links(self, url: str, client: Client, holdings: Holdings) -> Iterator[Link]:
        """The files that may add something. ``holdings`` takes in each before the next is asked for."""

    def tables(self, name: str, data: bytes, holdings: Holdings) -> Iterator[tuple[str, bytes]]:
        """The parts of a download that are worth loading."""
        return unpack(name, data)

    def accept(self, name: str, data: bytes, holdings: Holdings) -> None:
        """Add a table to ``holdings``, or refuse it while another publisher can still make up for it."""
        for release in read_file(name, data):
            holdings.add(release)

    def loss(self, failed: Collection[str], holdings: Holdings) -> str | None:
        """What the forecast lacks without the files named, once every publisher has been asked. None if nothing."""
        return None
