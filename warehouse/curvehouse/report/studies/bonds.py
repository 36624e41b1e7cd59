"""The section on bond returns and term premia."""

from curvehouse.report import charts
from curvehouse.report.sections import Section, Table, spread_last_column
from curvehouse.report.views import OF_STUDY, StudyView

_OF_FIRST_SEED = f"{OF_STUDY} and seed = (select min(seed) from marts.bond_sampler where {OF_STUDY})"


def _accuracy(view: StudyView) -> Table:
    rows = view.query(
        f"""select period, model, maturity_months // 12 as years, avg(r2_os_pct) from marts.bond_return_accuracy
        where {OF_STUDY}
            and horizon_months = (select min(horizon_months) from marts.bond_return_accuracy where {OF_STUDY})
        group by all"""
    )
    title = "Out-of-sample R-squared at the shortest horizon, %; below 0 loses to the historical mean"
    return Table(title, spread_last_column(rows, "y"), "z.1f")


def _latent_factors(view: StudyView) -> charts.Chart | None:
    rows = view.query(
        f"""select model || ' ' || factor, month, mean_pct, lower_pct, upper_pct from marts.latent_factors
        where {_OF_FIRST_SEED} order by all"""
    )
    return charts.lines("Latent factors", rows, "% a year", "Under the newest posterior, with 90% bands.", baseline=0)


def section(view: StudyView) -> Section:
    premia = view.query(
        f"""select model, origin_month, term_premium_pct, lower_pct, upper_pct from marts.term_premia
        where {_OF_FIRST_SEED} and maturity_months = 120 order by all"""
    )
    sentences = ["A reconstruction of an arbitrage-free model with latent risks that the curve does not span."]
    if not premia.empty:
        month = premia["origin_month"].max()
        low, high = premia[premia["origin_month"] == month]["term_premium_pct"].agg(["min", "max"])
        sentences.append(
            f"In {month:%B %Y} its models put the 10-year term premium between {low:.2f}% and {high:.2f}%."
        )
    title = "10-year term premium, as estimated each month"
    return Section(
        "Bond returns",
        sentences,
        [_accuracy(view)],
        lambda: [charts.lines(title, premia, "%", "Shaded: 90% credible bands.", baseline=0), _latent_factors(view)],
    )
