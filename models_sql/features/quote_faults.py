from curvehouse_models.curves.tables import quote_faults


def model(dbt, session):
    dbt.config(materialized="table")
    quotes = dbt.ref("daily_quotes").select("source, quote_date, maturity_months, yield_pct")
    return quote_faults(quotes.df(), dbt.ref("quoted_days").df(), dbt.ref("quoted_tenors").df())
