"""The record of the yield forecasts from which a portfolio's forecast return comes."""

from curvehouse.portfolios.valuation import TOTAL_LINE, Valuation, tenor
from curvehouse.report.morning.records import verdict
from curvehouse.store.connections import Connection


def record_sentences(connection: Connection, valuation: Valuation) -> list[str]:
    """Of the key rate at which the portfolio has most risk, among those that are forecast."""
    key_rates = valuation.key_rates.loc[[TOTAL_LINE]]
    ranked = key_rates[key_rates["dv01"] != 0].sort_values("dv01", key=abs, ascending=False)
    records = connection.execute(
        """with scored as (
            from marts.latest_outlook
            where study = $study and source = $source and basis = 'zero' and as_of_date = $day
                and list_contains($targets, target) and list_contains($months, target_month)
                and relative_rmse is not null and relative_rmse_to_forward is not null
        )
        select target, target_month, relative_rmse, dm_p_value, relative_rmse_to_forward, forward_p_value from scored
        qualify rank() over (order by list_position($targets, target)) = 1 order by target_month""",
        {
            "study": valuation.study,
            "source": valuation.source,
            "day": valuation.as_of_date,
            "targets": [tenor(months) for months in ranked["maturity_months"]] or [""],
            "months": [day.date().replace(day=1) for day in set(valuation.returns["horizon_date"])],
        },
    ).fetchall()
    if not records:
        return ["The forecast return has no record of its own, and no yield that it rests on has one yet."]
    return [
        f"The forecast return has no record of its own. It rests most on the {records[0][0]} zero yield.",
        *(
            f"To {month:%Y-%m}, that forecast's past errors were {to_no_change:.2f} times those of no change "
            f"({verdict(to_no_change, p_value)}) and {to_forward:.2f} times the forwards' "
            f"({verdict(to_forward, forward_p_value)})."
            for _, month, to_no_change, p_value, to_forward, forward_p_value in records
        ),
    ]
