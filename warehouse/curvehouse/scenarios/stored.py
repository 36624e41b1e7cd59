"""The scenarios that a user has loaded into the warehouse."""

from itertools import groupby

from curvehouse.scenarios.pins import Pin, Scenario, When
from curvehouse.store.connections import Connection


def stored_scenarios(connection: Connection) -> dict[str, Scenario]:
    rows = connection.sql(
        """select scenario, p.source, basis, starts_after_close, target, when_kind, when_months, value, unit, place
        from raw.scenario_pins p join ops.files using (file_id) where withdrawn_run_id is null
        qualify file_id = max(file_id) over (partition by scenario) order by scenario, pin_id"""
    ).fetchall()
    found = {}
    for (name, source, basis, starts_after_close), own in groupby(rows, key=lambda row: row[:4]):
        pins = (
            Pin(target, When(kind, months), value, unit, place) for *_, target, kind, months, value, unit, place in own
        )
        found[name] = Scenario(name, tuple(pins), basis, starts_after_close, source)
    return found


def store_scenario(connection: Connection, scenario: Scenario, file_id: int) -> None:
    shared = file_id, scenario.name, scenario.source, scenario.basis, scenario.starts_after_close
    connection.executemany(
        "insert into raw.scenario_pins values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(*shared, i, pin.target, *pin.when, pin.value, pin.unit, pin.place) for i, pin in enumerate(scenario.pins, 1)],
    )
