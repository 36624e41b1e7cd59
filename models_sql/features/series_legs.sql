{{ config(materialized='table') }}

{% set yields = {
    '3m': 3, '6m': 6, '1y': 12, '18m': 18, '2y': 24, '3y': 36, '5y': 60, '10y': 120, '20y': 240, '30y': 360
} %}

with definitions (series, kind, sort_order, maturities, weights) as (
    values
    {% for name, months in yields.items() %}
        ('{{ name }}', 'yield', {{ loop.index }}, [{{ months }}], [1]),
    {% endfor %}
    ('2s10s', 'slope', 11, [24, 120], [-1, 1]),
    ('2s30s', 'slope', 12, [24, 360], [-1, 1]),
    ('5s30s', 'slope', 13, [60, 360], [-1, 1]),
    ('3m2y10y', 'curvature', 14, [3, 24, 120], [-1, 2, -1]),
    ('5y10y30y', 'curvature', 15, [60, 120, 360], [-1, 2, -1])
)

select
    series,
    kind,
    sort_order,
    unnest(maturities) as maturity_months,
    unnest(weights) as weight,
    len(maturities) as n_legs
from definitions
