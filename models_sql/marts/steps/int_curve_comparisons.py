from curvehouse_models.evaluation.tables import compare_models


def model(dbt, session):
    dbt.config(materialized="table")
    columns = "study, source, horizon_months, target, model, origin_month, error"
    return compare_models(dbt.ref("int_scored").project(columns).df())
