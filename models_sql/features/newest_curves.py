from curvehouse_models.curves.tables import zero_curves


def model(dbt, session):
    dbt.config(materialized="table")
    return zero_curves(dbt.ref("newest_quotes").df())
