from curvehouse_models.curves.tables import calendar_months


def model(dbt, session):
    dbt.config(materialized="table")
    quotes = dbt.ref("stg_curve_quotes").select("source, date_trunc('month', quote_date) as month").distinct()
    return calendar_months(quotes.df(), dbt.ref("source_conventions").select("source, calendar").df())
