{{ config(materialized='table') }}

with markets as (
    select * from {{ ref('markets') }}
),

curve_files as (
    select distinct
        file_id,
        kind
    from {{ source('raw', 'curve_quotes') }}
    union
    select
        file_id,
        'zero' as kind
    from {{ source('fitted_curves', 'curve_parameters') }}
),

-- The last file that states any convention speaks for its curve.
curves as (
    select
        files.source,
        curve_files.kind,
        own.file_id is not null as is_own,
        own.market,
        own.currency,
        own.calendar,
        own.coupons_per_year,
        own.compounding,
        coalesce(own.market, own.currency, own.calendar, own.compounding, cast(own.coupons_per_year as varchar))
        is not null as is_stated
    from {{ source('ops', 'files') }} as files
    inner join curve_files on coalesce(files.held_by_file_id, files.file_id) = curve_files.file_id
    left join {{ source('own', 'own_curves') }} as own on files.file_id = own.file_id
    where files.withdrawn_run_id is null
    qualify row_number() over (partition by files.source order by is_stated desc, files.file_id desc) = 1
),

placed as (
    select
        curves.*,
        markets.market as found_market,
        not curves.is_own and curves.source = coalesce(markets.market, '') as is_markets_own
    from curves
    left join markets on case
        when curves.is_own then curves.market = markets.market
        else curves.source = markets.market or list_contains(string_split(markets.other_sources, ' '), curves.source)
    end
)

-- What a curve does not state is American, but for its currency, which is then unknown.
select
    placed.source,
    placed.kind,
    markets.market,
    case when placed.is_markets_own then markets.title else placed.source end as title,
    coalesce(placed.currency, markets.currency) as currency,
    coalesce(placed.calendar, markets.calendar, us.calendar) as calendar,
    case
        when placed.calendar is not null then us.exact_since_year
        when placed.is_markets_own or placed.is_own then markets.exact_since_year
    end as exact_since_year,
    placed.is_markets_own and markets.is_shut_at_weekends as is_shut_at_weekends,
    coalesce(placed.coupons_per_year, markets.coupons_per_year, us.coupons_per_year) as coupons_per_year,
    coalesce(placed.compounding, markets.compounding, us.compounding) as compounding,
    string_split(coalesce(markets.headline_targets, us.headline_targets), ' ') as headline_targets,
    placed.is_markets_own and markets.has_us_extras as has_us_extras,
    placed.is_markets_own,
    placed.is_own,
    case
        when placed.is_markets_own then cast(string_split(markets.kept_tenors_months, ' ') as double[])
    end as kept_tenors_months
from placed
left join markets on placed.found_market = markets.market
inner join markets as us on us.has_us_extras
