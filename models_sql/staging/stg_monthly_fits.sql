select * from {{ source('results', 'fits') }}
where step not in ('latest', 'paths')
