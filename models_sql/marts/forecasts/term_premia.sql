with outputs as (
    {{ placed(ref('stg_monthly_fits'), source('results', 'term_premia')) }}
),

estimates as (
    select
        study,
        source,
        model,
        seed,
        origin_month,
        maturity_months,
        term_premium_pct,
        lower_pct,
        upper_pct,
        -- The other models fix the constant prices of risk at zero, and that, not the data, sets their level.
        model in ('acm', 'm0') as is_level_identified
    from outputs
)

select
    latest.study,
    latest.source,
    latest.model,
    latest.seed,
    latest.origin_month,
    latest.maturity_months,
    case when latest.is_level_identified then latest.term_premium_pct end as term_premium_pct,
    case when latest.is_level_identified then latest.lower_pct end as lower_pct,
    case when latest.is_level_identified then latest.upper_pct end as upper_pct,
    latest.is_level_identified,
    100 * (latest.term_premium_pct - year_ago.term_premium_pct) as change_12m_bp
from estimates as latest
left join estimates as year_ago
    on
        latest.study = year_ago.study
        and latest.source = year_ago.source
        and latest.model = year_ago.model
        and latest.seed is not distinct from year_ago.seed
        and latest.maturity_months = year_ago.maturity_months
        and latest.origin_month = year_ago.origin_month + interval 12 month
