"""What holds for every mart. The files beside this one recompute them, subject by subject."""

from mart_checks import rows
from support import query


def test_every_mart_and_column_has_a_comment_and_every_mart_has_rows(demo):
    columns = rows(demo, "select table_name, comment from duckdb_columns() where schema_name = 'marts'")
    assert columns["comment"].str.len().gt(3).all()
    empty = {mart for mart in columns["table_name"].unique() if query(demo, f'from marts."{mart}" limit 1').empty}
    assert empty == {"forest_tuning", "gdp_signals", "pso_vs_fixed"}  # no tuning, real-time GDP or swarm here
