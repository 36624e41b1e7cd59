"""Find a study's paths in the warehouse, and place a user's targets, dates and values on them."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from curvehouse.errors import CurvehouseError
from curvehouse.scenarios.pins import Unit, When, month_number, read_when
from curvehouse.store.connections import Connection, scalar
from curvehouse_models.arrays import Floats
from curvehouse_models.curves.targets import Target, parse_target, yield_name
from curvehouse_models.paths.from_close import Paths

_OLD_AFTER_DAYS = 7
_MAX_MOVE_PCT = 15
_DECIMAL_BELOW = 0.2
_DISTRIBUTIONS = """
    select distributions.* from staging.stg_path_distributions as distributions
    left join features.source_conventions using (source)
    where study = coalesce($study, study) and source = coalesce($source, source)
    order by study != 'live', not has_us_extras, study, source limit 1"""


def first_day(month: int) -> date:
    return date(1970 + month // 12, month % 12 + 1, 1)


def period_text(months: range) -> str:
    last = first_day(months[-1])
    return f"{last:%Y-%m}" if len(months) == 1 else f"{last.year} Q{last.month // 3}"


@dataclass(frozen=True)
class StudyPaths:
    study: str
    source: str
    paths: Paths
    cautions: list[str]

    @property
    def origin_text(self) -> str:
        return f"from the close of {self.paths.as_of}: study {self.study}, source {self.source}"

    @property
    def span_text(self) -> str:
        first, last = (first_day(int(month)) for month in self.paths.months[[0, -1]])
        return f"The paths run from {first:%Y-%m} to {last:%Y-%m}"

    def target(self, name: str) -> Target:
        """Any yield that is drawn, or any slope or butterfly of them."""
        try:
            target = parse_target(name)
        except ValueError as error:
            raise CurvehouseError(f"{error}.") from error
        if lacking := [yield_name(months) for months in target.maturities if months not in self.paths.maturities]:
            drawn = ", ".join(map(yield_name, self.paths.maturities))
            raise CurvehouseError(
                f"The paths of {self.source} have no {lacking[0]}. They have {drawn}, "
                "and a study's `targets` can add any maturity that is quoted."
            )
        return target

    def legs(self, target: Target) -> Floats:
        """The weights (K,) that make it from the key yields."""
        weights = dict(zip(target.maturities, target.weights, strict=True))
        return np.array([weights.get(months, 0.0) for months in self.paths.maturities])

    def latest(self, target: Target, basis: str) -> float:
        return float(self.paths.pricer.latest(basis)[: len(self.paths.maturities)] @ self.legs(target))

    def months(self, when: When) -> range:
        """The month ends that it covers, counted from 1970-01."""
        last = when.months + (month_number(self.paths.as_of) if when.kind == "ahead" else 0)
        return range(last - (2 if when.kind == "quarter" else 0), last + 1)

    def month(self, option: str, text: str) -> int:
        """The one month that an option names."""
        months = self.months(read_when(text))
        if len(months) > 1:
            raise CurvehouseError(f"{option} takes a month, such as {first_day(months[-1]):%Y-%m}.")
        if months[0] not in self.paths.months:
            raise CurvehouseError(f"{self.span_text}, so there is no answer for {text}.")
        return months[0]

    def months_ahead(self, month: int) -> float:
        return month - month_number(self.paths.as_of) + self.paths.pricer.close.share_left

    def level(self, target: Target, basis: str, value: float, unit: Unit, place: str) -> float:
        """In percent. A value that is probably in another unit is refused."""
        latest = self.latest(target, basis)
        level = latest + value / 100 if unit == "bp" else value
        if abs(level - latest) > _MAX_MOVE_PCT:
            raise CurvehouseError(
                f"{place} puts {target.name} at {level:g}%, more than {_MAX_MOVE_PCT} points from its {latest:z.2f}%. "
                "Levels are in percent, as 2.60, and changes in basis points, as -100bp."
            )
        is_nearer_as_decimal = abs(100 * value - latest) < abs(value - latest)
        if not unit and target.kind == "yield" and abs(value) < _DECIMAL_BELOW and is_nearer_as_decimal:
            raise CurvehouseError(f"{place} could mean {value:g}% or {100 * value:g}%. Write the one that you mean.")
        return level


def _cautions(connection: Connection, paths: Paths, source: str, *, is_stale: bool, is_real_time: bool) -> list[str]:
    [(is_simulated, newest)] = connection.execute(
        "select is_simulated, (select max(quote_date) from features.outlook_days where source = ?) from ops.warehouse",
        [source],
    ).fetchall()
    cautions = []
    if (age := (date.today() - paths.as_of).days) > _OLD_AFTER_DAYS and not is_simulated:
        cautions.append(f"OLD DATA: the paths start from {paths.as_of}, {age} days ago. Refresh with newer yields.")
    if newest and newest > paths.as_of:
        cautions.append(f"Yields to {newest} are loaded, but the paths are from before. Run a refresh.")
    elif is_stale:
        cautions.append("The paths are stale: their data or settings have changed since. Run a refresh.")
    if not is_real_time:
        cautions.append("The paths use revised macro data that was not known at the time.")
    return cautions


def read_paths(connection: Connection, study: str | None = None, source: str | None = None) -> StudyPaths:
    """By default those of the live study on the Treasury's curve, or else of the first study that has any."""
    # Asked of the table, since a file that was only just migrated has no views yet.
    if not scalar(connection, "select count(*) from results.path_distributions"):
        raise CurvehouseError("There are no paths yet. Run `curvehouse refresh`, which draws them for the live study.")
    result = connection.execute(_DISTRIBUTIONS, {"study": study, "source": source})
    names, rows = [column[0] for column in result.description], result.fetchall()
    if not rows:
        held = connection.sql(
            "select 'study ' || study || ' on ' || source from staging.stg_path_distributions order by all"
        ).fetchall()
        raise CurvehouseError(f"There are paths only for {', '.join(name for (name,) in held)}.")
    row = dict(zip(names, rows[0], strict=True))
    paths = Paths.from_row(row)
    cautions = _cautions(connection, paths, row["source"], is_stale=row["is_stale"], is_real_time=row["is_real_time"])
    return StudyPaths(row["study"], row["source"], paths, cautions)


def share_text(count: int, total: int) -> str:
    """Never 0% or 100%: what no path did is not impossible, and the far tails are an assumed shape."""
    percent = 100 * count / total
    return "under 1%" if percent < 1 else "over 99%" if percent > 99 else f"{percent:.0f}%"
