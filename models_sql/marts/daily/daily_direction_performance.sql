{{ config(materialized='table') }}

with days as (
    select
        *,
        ntile(3) over (partition by study, sampling, seed order by day) as third
    from {{ ref('daily_actions') }}
    where outcome_pct is not null
),

tests as (
    select
        study,
        sampling,
        seed,
        count(*) as n_days,
        avg(outcome_pct) as mean_outcome_pct,
        stddev_samp(outcome_pct) as sd_outcome_pct,
        avg(outcome_pct) filter (where third = 1) as early_outcome_pct,
        avg(outcome_pct) filter (where third = 3) as late_outcome_pct
    from days
    group by all
),

passes as (
    select
        study,
        sampling,
        seed,
        avg(test_outcome_pct) as mean_over_passes_pct,
        stddev_samp(test_outcome_pct) as sd_over_passes_pct
    from {{ ref('daily_learning_curves') }}
    group by all
)

select
    tests.study,
    tests.sampling,
    tests.seed,
    tests.n_days,
    tests.mean_outcome_pct,
    tests.sd_outcome_pct,
    tests.mean_outcome_pct - 1.96 * tests.sd_outcome_pct / sqrt(tests.n_days) as lower_pct,
    tests.mean_outcome_pct + 1.96 * tests.sd_outcome_pct / sqrt(tests.n_days) as upper_pct,
    tests.early_outcome_pct,
    tests.late_outcome_pct,
    tests.late_outcome_pct - tests.early_outcome_pct as improvement_pct,
    passes.mean_over_passes_pct,
    passes.sd_over_passes_pct
from tests
inner join passes on {{ same('tests', 'passes', 'study, sampling, seed') }}
