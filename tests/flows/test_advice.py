import shlex

import duckdb
import pytest

from curvehouse.store import format as file_format
from curvehouse_flows.advice import refresh_advice


def advice(db, loaded, earlier=(), studies=()):
    """After a run that loaded these sources, beside earlier ones and studies as (name, source, is_monthly)."""
    file_format.create(db, is_simulated=False)
    with duckdb.connect(db) as connection:
        for number, source in enumerate([*earlier, *loaded]):
            connection.execute(
                """insert into ops.files (file_id, file_name, sha256, source, first_date, last_date, run_id)
                values (?, 'f', ?, ?, '2020-01-01', '2020-01-01', ?)""",
                [number, str(number), source, 1 if number < len(earlier) else 2],
            )
        for study in studies:
            connection.execute("insert into results.studies values (?, ?, 'curve', '{}', null, ?)", study)
        connection.execute(
            """create schema if not exists features;
            create view features.source_conventions as select source from ops.files where source != 'fred_md'"""
        )
    commands = [shlex.split(line) for line in refresh_advice(db, 2).splitlines()[1:]]
    assert all(words[:3] + words[-2:] == ["curvehouse", "refresh", "--offline", "--db", str(db)] for words in commands)
    return [words[3:-2] for words in commands]


@pytest.mark.parametrize(
    ("loaded", "earlier", "studies", "expected"),
    [
        (["uk"], ["treasury"], [("live", "treasury", False)], [["--source", "uk"]]),
        (["my 'own'"], [], [], [["--source", "my 'own'"]]),
        (["treasury", "fred_md"], [], [], [[]]),
        (["uk"], ["treasury"], [("live", "uk", True)], [[]]),
        (["uk"], [], [("live", "uk", True)], [["--source", "uk"]]),
        (["uk"], ["treasury"], [("mine", "uk", False)], [["--study", "mine", "--source", "uk"]]),
        (["fred_md"], [], [], []),
    ],
)
def test_the_suggested_refresh_runs_what_was_loaded(tmp_path, loaded, earlier, studies, expected):
    assert advice(tmp_path / "my curves.duckdb", loaded, earlier, studies) == expected
