from curvehouse_models.evaluation.tables import compare_models


def model(dbt, session):
    dbt.config(materialized="table")
    columns = "study, is_real_time, target, horizon_months, contender as model, origin_month, error"
    return compare_models(dbt.ref("int_macro_errors").project(columns).df(), benchmark="fm/F/direct")
