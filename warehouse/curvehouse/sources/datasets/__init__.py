"""Find the datasets: every ``Dataset`` in a module of this folder, and those of other packages' entry points."""

import inspect
import pkgutil
import re
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points

import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.sources.dataset import Dataset
from curvehouse.sources.releases import PUBLISHED_SOURCES, Indicators, Release, ReleaseDates
from curvehouse.sources.sheet import Sheet, refuse

ENTRY_POINT_GROUP = "curvehouse.datasets"
NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,62}")


@cache
def built_in() -> tuple[Dataset, ...]:
    modules = [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
    kinds = [kind for module in modules for _, kind in inspect.getmembers(module, inspect.isclass)]
    return tuple(kind() for kind in dict.fromkeys(kinds) if issubclass(kind, Dataset) and kind is not Dataset)


def owns(dataset: Dataset, series: str) -> bool:
    return series == dataset.name or series.startswith(f"{dataset.name}_")


def _load(entry: EntryPoint, others: list[Dataset]) -> Dataset:
    try:
        dataset = entry.load()()
        if not isinstance(dataset, Dataset):
            raise TypeError("it is not a Dataset")
        if not NAME.fullmatch(dataset.name):
            raise ValueError("its name must be letters, digits and underscores")
        if dataset.name in PUBLISHED_SOURCES or any(owns(o, dataset.name) or owns(dataset, o.name) for o in others):
            raise ValueError(f"the name {dataset.name!r} is taken")
    except Exception as error:
        raise CurvehouseError(
            f"The dataset {entry.value} cannot be used ({error}). Correct it, or uninstall its package."
        ) from error
    return dataset


@cache
def added() -> tuple[Dataset, ...]:
    """Those of other packages."""
    found: list[Dataset] = []
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        found.append(_load(entry, [*built_in(), *found]))
    return tuple(found)


def _indicators(dataset: Dataset, values: pd.DataFrame) -> Indicators:
    dates = pd.DatetimeIndex(values.index)
    known = pd.DatetimeIndex(dataset.known_dates(dates))
    if not all(owns(dataset, str(series)) for series in values.columns):
        raise ValueError(f"its series must be named {dataset.name}, or begin with {dataset.name}_")
    if not dates.is_unique or not (known >= dates).all():
        raise ValueError("each date must appear once, and be known on that day or later")
    wide = values.astype(float).assign(observation_date=dates, known_date=known)
    rows = wide.melt(["observation_date", "known_date"], var_name="series").dropna()
    if rows.empty or rows["value"].abs().max() == float("inf"):
        raise ValueError("it found no values, or an infinite one")
    return Indicators(dataset.name, rows)


def read(dataset: Dataset, sheet: Sheet) -> list[Release]:
    try:
        if release_dates := dataset.read_release_dates(sheet):
            return [ReleaseDates(dataset.name, release_dates)]
        values = dataset.read(sheet)
        return [] if values is None else [_indicators(dataset, values)]
    except CurvehouseError:
        raise
    except Exception as error:  # another package's fault must not stop the other downloads
        raise refuse(sheet.place, f"the dataset {dataset.name!r} could not read this: {error!r}.") from error
