"""Our results beside the published ones, for whichever studies a warehouse holds.

Usage: python benchmarks/published.py WAREHOUSE REFERENCE_FOLDER. See docs/development.md for the folder's files.
"""

import sys
from pathlib import Path

import pandas as pd

from curvehouse.report.query import text_table
from curvehouse.store.connections import reading

MACRO_NAMES = {
    "EMP": "PAYEMS", "INCOME": "RPI", "CONS": "DPCERA3M086SBEA", "RETAIL": "RETAILx", "M2": "M2REAL",
    "CPI": "CPIAUCSL", "PPI": "WPSFD49207", "AR": "ar", "ElasticNet": "elastic_net", "AdaptiveLasso": "adaptive_lasso",
    "LinearBoosting": "linear_boosting", "RandomForest": "random_forest", "BoostedTrees": "boosted_trees",
    "-": "none", "sgr": "path_average",
}  # fmt: skip
QUERIES = {
    "Yield paper: relative RMSE over the 52 cells": """
        select model, avg(a.relative_rmse) as ours, avg(p.relative_rmse) as paper,
            avg(abs(a.relative_rmse - p.relative_rmse)) as mean_gap,
            max(abs(a.relative_rmse - p.relative_rmse)) as max_gap, max(abs(a.rmse_pct - p.rmse_pct)) as max_rmse_gap
        from marts.accuracy a join yield_paper p using (model, horizon_months, target)
        where study = 'curve_replication' group by 1 order by 1""",
    "Mean curve-fitting error, 1986-05 to 2025-06": """
        select curve_model, avg(rmse_pct) as rmse_pct from marts.curve_fits
        where source = 'kernel_ridge' and month between '1986-05-01' and '2025-06-01' group by 1 order by 1""",
    "Treasury zero yields against kernel-ridge since 2015": """
        select maturity_months, 100 * sqrt(avg((t.yield_pct - k.yield_pct) ^ 2)) as rmse_bp
        from marts.yields t join marts.yields k using (month, maturity_months)
        where t.source = 'treasury' and k.source = 'kernel_ridge' and year(month) >= 2015
            and maturity_months in (3, 6, 12, 18, 24, 36, 60, 120, 240, 360) group by 1 order by 1""",
    "Macro paper: relative RMSE": """
        select model, target_type, count(*) as cells, avg(relative_rmse) as ours, avg(value) as paper,
            median(abs(relative_rmse - value)) as median_gap
        from marts.macro_accuracy join macro_paper using (model, feature_set, target, target_type, horizon_months)
        where study = 'macro_transformations' and not is_real_time group by all order by all""",
    "10-year term premium against the New York Fed's": """
        select source, model, count(*) as months, corr(term_premium_pct, ACMTP10) as correlation,
            avg(term_premium_pct - ACMTP10) as mean_gap_pct
        from marts.term_premia join fed_premium on origin_month = date_trunc('month', strptime("DATE", '%d-%b-%Y'))
        where study = 'bond_returns' and is_level_identified and maturity_months = 120 group by all order by all""",
    "Recession probability against the New York Fed's": """
        select model, count(*) as months, corr(probability, Rec_prob) as correlation
        from marts.recession_probability join fed_probit on target_month = date_trunc('month', "Date")
        where study = 'business_cycle' group by 1 order by 1""",
}


def main(warehouse, folder):
    macro = pd.read_csv(folder / "macro_transformations.csv").drop(columns="sig")
    macro = macro.melt(["horizon", "target_type", "model", "info_set"], var_name="target").replace(MACRO_NAMES)
    probit = pd.read_excel(folder / "ny_fed_recession_probability.xls", engine="calamine")
    references = {
        "yield_paper": pd.read_csv(folder / "yield_curve_rmse.csv"),
        "macro_paper": macro.rename(columns={"horizon": "horizon_months", "info_set": "feature_set"}),
        "fed_premium": pd.read_csv(folder / "ny_fed_term_premium.csv"),
        "fed_probit": probit[["Date", "Rec_prob"]].dropna(),
    }
    with reading(warehouse) as connection:
        for name, frame in references.items():
            connection.register(name, frame)
        for title, query in QUERIES.items():
            result = connection.sql(query)
            if rows := result.fetchall():
                print(f"{title}\n{text_table(result.columns, rows)}\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
