{{ config(materialized='table') }}

-- Positions from expected return over cash against its risk. docs/trading.md gives the reasons.
with changes as (
    select
        source,
        series as target,
        month,
        value_pct - {{ months_ago('value_pct', 1, 'source, series') }} as change_pct
    from {{ ref('curve_series') }}
),

volatilities as (
    select
        source,
        target,
        month as origin_month,
        sqrt(avg(change_pct ^ 2) over three_years) as monthly_pct
    from changes
    window three_years as (partition by source, target order by month range interval 35 month preceding)
),

-- Log returns over cash on one dollar gross: as the model has it, and as it turned out.
views as (
    select
        cells.*,
        forecasts.model as strategy,
        forecasts.origin_month,
        forecasts.is_scored,
        units.return_per_point_pct,
        12 * year(forecasts.origin_month) + month(forecasts.origin_month) as month_number,
        units.log_carry_and_roll_pct
        + units.return_per_point_pct * (forecasts.forecast_pct - forecasts.origin_pct) as promised_pct,
        units.log_carry_and_roll_pct
        + units.return_per_point_pct * (forecasts.actual_pct - forecasts.origin_pct) as earned_pct
    from {{ ref('forecasts') }} as forecasts
    inner join {{ ref('int_traded_cells') }} as cells
        on {{ same('forecasts', 'cells', 'study, source, horizon_months, target') }}
    inner join {{ ref('int_unit_trades') }} as units
        on
            {{ same('cells', 'units', 'source, follows_paper, horizon_months, target') }}
            and forecasts.origin_month = units.origin_month
    where not cells.follows_paper
),

-- The share of its promises that the cell has kept: a regression through zero, on outcomes known at the origin.
records as (
    select
        *,
        count(earned_pct) over realised as n_outcomes,
        sum(promised_pct * earned_pct) over realised
        / nullif(sum(if(earned_pct is null, 0, promised_pct ^ 2)) over realised, 0) as kept_share
    from views
    window realised as (
        partition by study, source, strategy, horizon_months, target order by month_number
        range between unbounded preceding and horizon_months preceding
    )
),

edges as (
    select
        records.*,
        least(greatest(coalesce(records.kept_share, 0), 0), 1) * records.promised_pct as unit_expected_pct,
        abs(records.return_per_point_pct) * volatilities.monthly_pct * sqrt(records.horizon_months) as unit_risk_pct
    from records
    inner join volatilities on {{ same('records', 'volatilities', 'source, target, origin_month') }}
    where records.is_scored and records.n_outcomes >= 24
),

annualised as (
    select
        *,
        (abs(unit_expected_pct) - 2 * {{ cost_each_way_pct() }}) * 12 / horizon_months as annual_edge_pct,
        unit_risk_pct * sqrt(12 / horizon_months) as annual_risk_pct
    from edges
)

select
    study,
    source,
    follows_paper,
    strategy,
    horizon_months,
    target,
    origin_month,
    -- The expected Sharpe ratio after costs, up to one.
    case
        when annual_edge_pct > 0
            then sign(unit_expected_pct) * annual_edge_pct / greatest(annual_risk_pct, annual_edge_pct)
        else 0
    end as position,
    unit_expected_pct,
    unit_risk_pct
from annualised
