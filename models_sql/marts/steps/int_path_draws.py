from curvehouse_models.paths.tables import drawn_paths

# Without rows, a frame does not say what its columns hold.
TYPED = """study::varchar as study, source::varchar as source, basis::varchar as basis, target::varchar as target,
    target_month::date as target_month, tenths_of_bp::integer[] as tenths_of_bp"""


def model(dbt, session):
    dbt.config(materialized="table")
    stored = dbt.ref("stg_path_distributions").order("study, source")
    return session.from_df(drawn_paths(stored.columns, stored.fetchall())).select(TYPED)
