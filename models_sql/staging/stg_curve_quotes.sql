with quotes as (
    select
        files.source,
        loaded.quote_date,
        loaded.maturity_months,
        loaded.yield_pct,
        files.file_id,
        files.release_rank
    from {{ source('raw', 'curve_quotes') }} as loaded
    inner join {{ ref('stg_files') }} as files on loaded.file_id = files.file_id
    union all
    select * from {{ ref('stg_svensson_quotes') }}
)

-- From here on, every zero yield is continuously compounded.
select
    quotes.source,
    conventions.kind,
    quotes.quote_date,
    quotes.maturity_months,
    case
        when conventions.kind = 'par' or conventions.compounding = 'continuous' then quotes.yield_pct
        when conventions.compounding = 'annual' then 100 * ln(1 + quotes.yield_pct / 100)
        when conventions.compounding = 'semiannual' then 200 * ln(1 + quotes.yield_pct / 200)
    end as yield_pct,
    quotes.file_id,
    quotes.release_rank
from quotes
inner join {{ ref('stg_conventions') }} as conventions on quotes.source = conventions.source
where coalesce(list_contains(conventions.kept_tenors_months, quotes.maturity_months), true)
