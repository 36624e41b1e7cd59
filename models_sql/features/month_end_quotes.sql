{{ config(tags='steady') }}

select * from {{ ref('closing_quotes') }}
where is_complete
