with faults as (
    select
        source,
        cast(quote_date as date) as quote_date,
        maturity_months,
        fault,
        cast(trusted_date as date) as trusted_date,
        {{ tenor_label('maturity_months') }} as tenor
    from {{ ref('quote_faults') }}
)

select
    faults.source,
    faults.quote_date,
    faults.maturity_months,
    faults.tenor,
    faults.fault,
    quotes.yield_pct,
    quotes.file_id,
    faults.trusted_date,
    trusted.yield_pct as trusted_pct,
    case faults.fault
        when 'missing' then printf('the %s is missing on %s', faults.tenor, cast(faults.quote_date as varchar))
        when 'stray' then printf('the row of %s in %s is a stray', cast(faults.quote_date as varchar), files.file_name)
        else
            printf('the %s of %.4g on %s', faults.tenor, quotes.yield_pct, cast(faults.quote_date as varchar))
            || ' in ' || files.file_name || ' is implausible'
            || coalesce(printf(' after %.4g on %s', trusted.yield_pct, cast(faults.trusted_date as varchar)), '')
    end as reason
from faults
left join {{ ref('daily_quotes') }} as quotes on {{ same('faults', 'quotes', 'source, quote_date, maturity_months') }}
left join {{ ref('daily_quotes') }} as trusted
    on {{ same('faults', 'trusted', 'source, maturity_months') }} and faults.trusted_date = trusted.quote_date
left join {{ source('ops', 'files') }} as files on quotes.file_id = files.file_id
