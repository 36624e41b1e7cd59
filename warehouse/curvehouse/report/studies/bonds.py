"""The section on bond returns and term premia."""

import pandas as pd

from curvehouse.report import charts
from curvehouse.report.names import model_name
from curvehouse.report.sections import Section, Table, spread_last_column
from curvehouse.report.views import OF_STUDY, StudyView

_OF_FIRST_SEED = f"{OF_STUDY} and seed = (select min(seed) from marts.bond_sampler where {OF_STUDY})"


def _accuracy(view: StudyView) -> Table:
    rows = view.query(
        f"""select period, model, maturity_months // 12 as years, avg(r2_os_pct) from marts.bond_return_accuracy
        where {OF_STUDY}
            and horizon_months = (select min(horizon_months) from marts.bond_return_accuracy where {OF_STUDY})
        group by all order by all"""
    )
    rows["model"] = rows["model"].map(model_name)
    title = "Out-of-sample R-squared at the shortest horizon, %; below 0 loses to the historical mean"
    return Table(title, spread_last_column(rows, "y"), "z.1f", n_names=2)


def _latent_factors(view: StudyView) -> charts.Chart | None:
    rows = view.query(
        f"""select model || ' ' || factor, month as "Month", mean_pct, lower_pct as low, upper_pct as high
        from marts.latent_factors
        where {_OF_FIRST_SEED} order by all"""
    )
    return charts.lines("Latent factors", rows, "% a year", "Under the newest posterior, with 90% bands.", baseline=0)


def _premium_sentences(premia: pd.DataFrame) -> list[str]:
    newest = premia[premia["origin_month"] == premia["origin_month"].max()]
    sentences = [
        f"In {row.origin_month:%B %Y} “{row.model}” put the 10-year term premium at {row.term_premium_pct:z.2f}%, "
        f"with a 90% band from {row.lower_pct:z.2f}% to {row.upper_pct:z.2f}%."
        for row in newest[newest["is_level_identified"]].itertuples()
    ]
    changes = [
        f"{row.change_12m_bp:+z.0f} bp in “{row.model}”" for row in newest.dropna(subset="change_12m_bp").itertuples()
    ]
    if changes:
        sentences.append(f"Over 12 months the 10-year term premium moved by {', '.join(changes)}.")
    restricted = newest.loc[~newest["is_level_identified"], "model"]
    if not restricted.empty:
        sentences.append(f"No level is given for {', '.join(restricted)}: a restriction sets it, and not the data.")
    return sentences


def _premium_charts(premia: pd.DataFrame) -> list[charts.Chart | None]:
    premia = premia.rename(columns={"origin_month": "Month", "lower_pct": "low", "upper_pct": "high"})
    levels = premia[["model", "Month", "term_premium_pct", "low", "high"]].dropna()
    changes = premia[["model", "Month", "change_12m_bp"]].dropna()
    title = "10-year term premium, as estimated each month"
    return [
        charts.lines(title, levels, "%", "Shaded: the 90% credible band.", baseline=0),
        charts.lines("10-year term premium, change over 12 months", changes, "bp", baseline=0, spec="z.0f"),
    ]


def section(view: StudyView) -> Section:
    premia = view.query(f"from marts.term_premia where {_OF_FIRST_SEED} and maturity_months = 120 order by all")
    premia["model"] = premia["model"].map(model_name)
    about = "A reconstruction of an arbitrage-free model with latent risks that the curve does not span."
    return Section(
        "Bond returns",
        [about, *_premium_sentences(premia)],
        [_accuracy(view)],
        lambda: [*_premium_charts(premia), _latent_factors(view)],
    )
