"""Apply a scenario to the paths from the latest close."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from curvehouse.errors import CurvehouseError
from curvehouse.scenarios import files
from curvehouse.scenarios.pins import Basis, Pin, Scenario, month_number, read_setting
from curvehouse.scenarios.stored import stored_scenarios
from curvehouse.sources.sheet import listed
from curvehouse.store.connections import Connection
from curvehouse_flows.questions.paths import StudyPaths, first_day, period_text, share_text
from curvehouse_models.arrays import Floats
from curvehouse_models.curves.targets import Target
from curvehouse_models.paths.conditioning import Conditioned, Contradiction, condition

_MAX_PINS_SPELT_OUT = 6
_UNUSUAL_SHARE = 0.01


class Placed(NamedTuple):
    """A pin, on this close's calendar and as a level."""

    pin: Pin
    target: Target
    months: range
    level_pct: float


@dataclass(frozen=True)
class Outcome:
    found: StudyPaths
    scenario: Scenario
    pins: list[Placed]
    conditioned: Conditioned
    remarks: list[str]
    """How the pins were fitted to the calendar."""

    @property
    def zero(self) -> Floats:
        return self.conditioned.zero

    @property
    def central(self) -> Floats:
        return self.conditioned.central

    @property
    def sentences(self) -> list[str]:
        """What was pinned, how, and how unlikely it is."""
        return [*self._pin_sentences(), *self.remarks, *self._likelihood_sentences()]

    def _pin_sentences(self) -> list[str]:
        if len(self.pins) > _MAX_PINS_SPELT_OUT:
            names = ", ".join(dict.fromkeys(placed.target.name for placed in self.pins))
            periods = sorted((placed.months for placed in self.pins), key=lambda months: months[-1])
            return [
                f"Pinned: {len(self.pins)} values of {names}, {period_text(periods[0])} to {period_text(periods[-1])}."
            ]
        sentences = []
        for _, target, months, level in self.pins:
            latest = self.found.latest(target, self.scenario.basis)
            when = f"{'at the end of' if len(months) == 1 else 'on average in'} {period_text(months)}"
            change = f"{100 * (level - latest):+z.0f} bp from {latest:z.2f}% at the close"
            sentences.append(f"Pinned: {target.name} at {level:z.2f}% {when}, {change}.")
        return sentences

    def _likelihood_sentences(self) -> list[str]:
        n_paths, as_far, as_unusual = len(self.zero), self.conditioned.n_as_far, self.conditioned.n_as_unusual
        share = share_text(as_far, n_paths)
        sentences = [f"The chance of a move this far in this direction is {share} ({as_far:,} of {n_paths:,} paths)."]
        if len(self.pins) > 1 and as_unusual < _UNUSUAL_SHARE * n_paths:
            sentences.append(f"Taken together the pins are far outside experience: {as_unusual} paths are as unusual.")
        if min(as_far, as_unusual) < _UNUSUAL_SHARE * n_paths:
            sentences.append("So far out, the rest of the curve is an extrapolation, and its bands may be too narrow.")
        return sentences

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """One for each month and target, the pinned targets included."""
        found, paths, basis = self.found, self.found.paths, self.scenario.basis
        names = dict.fromkeys([*paths.pricer.targets, *(placed.target.name for placed in self.pins)])
        legs = np.array([found.legs(found.target(name)) for name in names]).T

        def targets(zero: Floats) -> Floats:
            return np.asarray(paths.targets(zero, basis)[..., : len(legs)] @ legs)

        lower, upper = np.quantile(targets(self.zero), [0.1, 0.9], axis=0)
        columns = {
            "latest_pct": np.broadcast_to(targets(paths.latest_zero), lower.shape),
            "baseline_pct": targets(paths.joint.forecasts),
            "scenario_pct": targets(self.central),
            "lower_80_pct": lower,
            "upper_80_pct": upper,
        }
        return [
            {"target": name, "target_month": first_day(month)}
            | {column: round(float(values[row, position]), 4) + 0.0 for column, values in columns.items()}
            for position, name in enumerate(names)
            for row, month in enumerate(paths.months.tolist())
        ]


def read_scenario_file(path: Path) -> Scenario:
    if not path.is_file():
        raise CurvehouseError(f"{path} is not a file.")
    with path.open("rb") as file:
        return files.read_file(path.name, file.read(files.MAX_BYTES + 1))


def read_scenario(connection: Connection, forms: Sequence[str], basis: Basis | None = None) -> Scenario:
    """From settings such as 3m=2.60@2026-12, and at most one file or name of a loaded scenario."""
    stored = stored_scenarios(connection)
    wholes, pins = [], []
    for form in forms:
        if form in stored:
            wholes.append(stored[form])
        elif Path(form).is_file():
            wholes.append(read_scenario_file(Path(form)))
        elif "=" in form:
            pins.append(read_setting(form))
        else:
            loaded = f" Loaded: {listed(stored)}." if stored else ""
            raise CurvehouseError(f"{form!r} is no file, loaded scenario or setting such as 3m=2.60@2026-12.{loaded}")
    if len(wholes) > 1 or (wholes and pins) or not forms:
        raise CurvehouseError("Give one scenario: a file, a loaded one's name, or settings such as 3m=2.60@2026-12.")
    scenario = wholes[0] if wholes else Scenario("", tuple(pins))
    return replace(scenario, basis=basis or scenario.basis)


def _moved_on(found: StudyPaths, scenario: Scenario) -> tuple[int, list[str]]:
    """By how many months a supervisory scenario is put off, and a remark if it is."""
    if not scenario.starts_after_close:
        return 0, []
    first = min(found.months(pin.when)[0] for pin in scenario.pins)
    start = 3 * (month_number(found.paths.as_of) // 3 + 1)
    if first >= start:
        return 0, []
    published, moved = (period_text(range(month, month + 3)) for month in (first, start))
    return start - first, [f"The file starts in {published}, so it is moved to start in {moved}, after the close."]


def _place(found: StudyPaths, scenario: Scenario) -> tuple[list[Placed], list[str]]:
    delay, remarks = _moved_on(found, scenario)
    first, last = found.paths.months[[0, -1]].tolist()
    placed: list[Placed] = []
    early: list[str] = []
    late: list[str] = []
    for pin in scenario.pins:
        target = found.target(pin.target)
        months = found.months(pin.when._replace(months=pin.when.months + delay))
        if months[0] >= first and months[-1] <= last:
            placed.append(
                Placed(pin, target, months, found.level(target, scenario.basis, pin.value, pin.unit, pin.place))
            )
        elif not scenario.name:
            raise CurvehouseError(f"{found.span_text}, so {pin.place} cannot be set.")
        else:
            (early if months[0] < first else late).append(period_text(months))
    if not placed:
        raise CurvehouseError(f"{found.span_text}, and {scenario.name} sets nothing in that time.")
    for periods, reason in ((early, "already begun or past"), (late, f"beyond {first_day(last):%Y-%m}")):
        if periods:
            remarks.append(f"Left out, as {reason}: {listed(dict.fromkeys(periods))}.")
    if any(len(own.months) > 1 for own in placed):
        remarks.append("A quarter's value is the mean of its three month ends.")
    return placed, remarks


def apply_scenario(found: StudyPaths, scenario: Scenario) -> Outcome:
    paths = found.paths
    placed, remarks = _place(found, scenario)
    weights = np.array(
        [np.outer(np.isin(paths.months, own.months) / len(own.months), found.legs(own.target)) for own in placed]
    )
    levels = np.array([own.level_pct for own in placed])

    def in_basis(zero: Floats) -> Floats:
        return paths.targets(zero, scenario.basis)[..., : len(paths.maturities)]

    try:
        conditioned = condition(paths.joint, paths.errors, weights, levels, in_basis)
    except Contradiction as error:
        own, others = placed[error.pin], " and ".join(placed[other].pin.place for other in error.others)
        raise CurvehouseError(
            f"The pins contradict each other. Given {others}, {own.target.name} is {error.implied_pct:z.2f}% in "
            f"{period_text(own.months)}, but {own.pin.place} makes it {own.level_pct:z.2f}%. Remove or correct one."
        ) from error
    return Outcome(found, scenario, placed, conditioned, remarks)
