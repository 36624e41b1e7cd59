"""Keep a scenario in the warehouse, and apply every kept one to the newest paths."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd

from curvehouse.errors import CurvehouseError
from curvehouse.scenarios.pins import Basis, Scenario
from curvehouse.scenarios.stored import store_scenario, stored_scenarios
from curvehouse.store.connections import Connection, append
from curvehouse.store.named_files import NamedFile
from curvehouse_flows.questions.paths import read_paths
from curvehouse_flows.questions.scenarios import apply_scenario, read_scenario_file


def _store(scenario: Scenario, connection: Connection, file_id: int) -> None:
    """A scenario that cannot be applied today is refused."""
    found = read_paths(connection, source=scenario.source)
    apply_scenario(found, scenario)
    store_scenario(connection, replace(scenario, source=found.source), file_id)


def scenario_file(name: str, path: Path, source: str | None, basis: Basis | None) -> NamedFile:
    scenario = replace(read_scenario_file(path), name=name, basis=basis or "par", source=source)
    return NamedFile("scenario", name, path, (source, scenario.basis), partial(_store, scenario))


def update_scenarios(connection: Connection) -> list[str]:
    """Returns a sentence for each scenario that can no longer be applied, such as one whose dates have passed."""
    connection.execute("delete from results.scenario_runs; delete from results.scenario_outlooks")
    notes = []
    for name, scenario in stored_scenarios(connection).items():
        run: dict[str, object] = {"scenario": name, "source": scenario.source, "basis": scenario.basis}
        try:
            found = read_paths(connection, source=scenario.source)
            outcome = apply_scenario(found, scenario)
        except CurvehouseError as error:
            notes.append(f"The scenario {name!r} was not applied. {error}")
            run |= {"n_pins": 0, "remarks": str(error)}
        else:
            append(connection, "results.scenario_outlooks", pd.DataFrame(outcome.rows).assign(scenario=name))
            run |= {
                "study": found.study,
                "as_of_date": found.paths.as_of,
                "n_pins": len(outcome.pins),
                "n_paths_as_far": outcome.conditioned.n_as_far,
                "n_paths_as_unusual": outcome.conditioned.n_as_unusual,
                "remarks": " ".join(outcome.sentences),
            }
        append(connection, "results.scenario_runs", pd.DataFrame([run]))
    return notes
