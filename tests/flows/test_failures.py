"""A damaged file, or a lack of memory, is called what it is."""

import duckdb
import numpy as np
import pytest

from curvehouse.errors import CurvehouseError
from curvehouse.store import dbt
from curvehouse.store import format as file_format
from curvehouse.store.connections import reading
from curvehouse_flows.failures import plain_message


@pytest.mark.parametrize("damage", [lambda b: b[:20_000], lambda b: b[:13_000] + bytes(len(b) - 13_000), lambda b: b""])
def test_a_damaged_file_is_not_said_to_be_held(tmp_path, damage):
    file_format.create(path := tmp_path / "locked conflict.duckdb", is_simulated=False)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(CurvehouseError, match="It is damaged"), reading(path):
        pass


def test_a_lack_of_memory_is_one_message():
    with pytest.raises(MemoryError) as in_numpy:
        np.empty(2**58)
    with pytest.raises(duckdb.OutOfMemoryException) as in_duckdb:
        duckdb.connect(config={"memory_limit": "1MB"}).execute("select list(range) from range(10000000)").fetchall()
    for raised in (in_numpy, in_duckdb):
        assert "not enough memory" in plain_message(raised.value)


@pytest.mark.parametrize(
    ("file", "model"),
    [
        (
            "big.sql",
            """{{ config(materialized="table", pre_hook="set memory_limit = '9MB'") }}
            select list(range) as numbers from range(50000000)""",
        ),
        ("big.py", "def model(dbt, session):\n    dbt.config(materialized='table')\n    return bytearray(2**58)"),
    ],
    ids=["sql", "python"],
)
def test_a_lack_of_memory_inside_dbt_is_the_same_message(tmp_path, monkeypatch, file, model):
    (tmp_path / "profiles.yml").write_text((dbt.project_folder() / "profiles.yml").read_text())
    (tmp_path / "dbt_project.yml").write_text("name: big\nprofile: curvehouse")
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / file).write_text(model)
    monkeypatch.setattr(dbt, "project_folder", lambda: tmp_path)
    with pytest.raises(MemoryError):
        dbt.Builder(tmp_path / "w.duckdb", tmp_path / "scratch").run(["run"])
