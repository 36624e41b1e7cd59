from curvehouse_models.evaluation.tables import compare_models


def model(dbt, session):
    dbt.config(materialized="table")
    return compare_models(dbt.ref("int_macro_errors").df(), benchmark="fm/F/direct")
