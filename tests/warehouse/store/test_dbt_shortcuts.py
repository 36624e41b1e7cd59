import re
from contextlib import nullcontext
from unittest.mock import patch

import jinja2
import pytest
from dbt.adapters.duckdb.environments.local import DuckDBCursorWrapper

from curvehouse.errors import CurvehouseError
from curvehouse.store import dbt_project
from curvehouse.store import format as file_format
from curvehouse.store.dbt import Builder


def new_builder(folder):
    folder.mkdir()
    file_format.create(folder / "draft.duckdb", is_simulated=True)
    return Builder(folder / "draft.duckdb", folder / "dbt")


def statements_sent(folder):
    builder = new_builder(folder)
    with patch.object(DuckDBCursorWrapper, "execute", autospec=True, side_effect=DuckDBCursorWrapper.execute) as sent:
        builder.build_marts()
    # The adapter makes some lookups once, and their leading comment names whichever thread or model came first.
    return sorted(re.sub(r"^/\* \{.*?\} \*/", "", call.args[1]) for call in sent.call_args_list)


@pytest.mark.slow
def test_dbt_sends_the_same_statements_and_compiles_no_template_twice(tmp_path):
    with patch.object(dbt_project, "taking_shortcuts", nullcontext):
        plain = statements_sent(tmp_path / "plain")
    assert len(plain) > 500
    assert statements_sent(tmp_path / "first") == plain
    with patch.object(jinja2.Environment, "compile", None):
        assert statements_sent(tmp_path / "second") == plain


def test_the_log_still_says_why_a_model_failed(tmp_path):
    with pytest.raises(CurvehouseError, match="dbt failed"):  # since what it reads has not been built
        new_builder(tmp_path / "empty").run(["run", "--select", "daily_quotes"])
    log = (tmp_path / "empty/dbt/dbt.log").read_text()
    assert "Failure in model daily_quotes" in log
    assert "does not exist" in log
