from curvehouse_models.evaluation.records import p_values


def model(dbt, session):
    dbt.config(materialized="table")
    return p_values(dbt.ref("int_close_scores").df(), ["no_change", "forward", "month_end"])
