"""What holds for every mart. The files beside this one recompute them, subject by subject."""

import re

from curvehouse_flows.studies import BUILT_IN
from mart_checks import rows
from support import query


def test_every_mart_and_column_has_a_comment_and_every_mart_has_rows(demo):
    columns = rows(demo, "select table_name, comment from duckdb_columns() where schema_name = 'marts'")
    assert columns["comment"].str.len().gt(3).all()
    empty = {mart for mart in columns["table_name"].unique() if query(demo, f'from marts."{mart}" limit 1').empty}
    faults = {"doubtful_quotes", "held_months"}
    not_run_here = {"combination_weights", "forest_tuning", "gdp_signals", "pso_vs_fixed"}
    assert empty == faults | not_run_here


def test_the_catalog_lists_and_counts_every_mart(demo):
    catalog = query(demo, "from marts.catalog").set_index("mart")
    marts = query(demo, "select table_name from information_schema.tables where table_schema = 'marts'")["table_name"]
    counts = query(demo, " union all ".join(f"""select '{mart}', count(*) from marts."{mart}" """ for mart in marts))
    assert catalog["n_rows"].to_dict() == dict(counts.to_numpy())
    assert sorted(catalog["reading_order"].dropna()) == list(range(1, 11))
    assert set(re.findall(r"--study ([a-z_]+)", " ".join(catalog["filled_by"].dropna()))) <= set(BUILT_IN)
