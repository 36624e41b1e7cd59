from curvehouse_models.evaluation.tables import compare_models


def model(dbt, session):
    dbt.config(materialized="table")
    cell = "study, source, horizon_months, target"
    scored = dbt.ref("int_scored")
    models = scored.filter("model != 'random_walk'").project(f"{cell}, model, origin_month, error")
    # The random walk's error is the change itself, which is also known at horizons where only combined runs.
    no_change = scored.project(f"{cell}, 'random_walk' as model, origin_month, actual_pct - origin_pct as error")
    return compare_models(models.union(no_change.distinct()).df())
