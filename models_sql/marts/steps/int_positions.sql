select * from {{ ref('int_sized_positions') }}
union all by name
select * from {{ ref('int_scaled_positions') }}
