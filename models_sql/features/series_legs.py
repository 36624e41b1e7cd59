from curvehouse_models.curves.targets import legs_table


def model(dbt, session):
    dbt.config(materialized="table")
    built_in = dbt.ref("targets").order("sort_order").df()["target"]
    own = dbt.source("ops", "own_targets").order("target").df()["target"]
    return legs_table([*built_in, *own])
