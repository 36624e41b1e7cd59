"""Every run answers afresh for what the user keeps in the warehouse."""

from curvehouse.store.connections import Connection
from curvehouse_flows.notes import note
from curvehouse_flows.questions.loaded_scenarios import update_scenarios
from curvehouse_flows.questions.portfolios import update_portfolios


def update_answers(connection: Connection) -> None:
    for sentence in [*update_scenarios(connection), *update_portfolios(connection)]:
        note(sentence)
