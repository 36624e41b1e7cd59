select * from {{ ref('closing_quotes') }}
where (source, month) in (
    select
        closes.source,
        max(closes.month) as month
    from {{ ref('month_closes') }} as closes
    where closes.last_trusted_date is not null
    group by closes.source
)
