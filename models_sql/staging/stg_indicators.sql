{{ config(tags='steady') }}

with files as (
    select
        files.file_id,
        files.source,
        files.run_id,
        loads.revision_date,
        files.overrules_to_date is not null as is_replacing,
        loads.period_months is not null as is_own
    from {{ source('ops', 'files') }} as files
    left join {{ source('indicator_loads', 'indicator_files') }} as loads on files.file_id = loads.file_id
    where files.withdrawn_run_id is null
),

calendar as (
    select
        ranked.source,
        dates.observation_date,
        arg_max(dates.known_date, ranked.release_rank) as known_date
    from {{ source('indicator_values', 'release_dates') }} as dates
    inner join {{ ref('stg_files') }} as ranked on dates.file_id = ranked.file_id
    group by ranked.source, dates.observation_date
),

-- A file loaded with --replace rewrites the history of every date that it has.
stated as (
    select
        files.*,
        releases.series,
        releases.observation_date,
        releases.value,
        coalesce(calendar.known_date, releases.known_date) as known_date
    from {{ source('indicator_values', 'indicators') }} as releases
    inner join files on releases.file_id = files.file_id
    left join calendar on files.source = calendar.source and releases.observation_date = calendar.observation_date
    qualify files.file_id >= max(case when files.is_replacing then files.file_id else 0 end) over (
        partition by releases.series, releases.observation_date
    )
),

spans as (
    select
        series,
        file_id,
        run_id,
        max(observation_date) as last_date,
        max(known_date) as last_known_date
    from stated
    group by series, file_id, run_id
),

-- How far the series had reached when each file arrived.
arrivals as (
    select
        spans.series,
        spans.file_id,
        coalesce(spans.last_date < max(earlier.last_date), false) as is_outdated,
        max(earlier.last_known_date) filter (where earlier.run_id < spans.run_id) as seen_until
    from spans
    left join spans as earlier on spans.series = earlier.series and spans.file_id > earlier.file_id
    group by spans.series, spans.file_id, spans.last_date
),

-- A row is late if an earlier file had already dated it, or if it fills in the past of a user's own series.
judged as (
    select
        stated.*,
        arrivals.is_outdated,
        stated.known_date = max(stated.known_date) over (
            partition by stated.series, stated.observation_date, stated.file_id
        ) as is_files_last_word,
        max(stated.known_date) over (
            partition by stated.series, stated.observation_date order by stated.file_id
            range between unbounded preceding and 1 preceding
        ) as dated_until,
        coalesce(
            stated.known_date <= dated_until
            or (stated.is_own and not stated.is_replacing and stated.known_date <= arrivals.seen_until),
            false
        ) as is_late
    from stated
    inner join arrivals on stated.series = arrivals.series and stated.file_id = arrivals.file_id
),

dated as (
    select
        source,
        series,
        observation_date,
        case when is_late then greatest(known_date, revision_date) else known_date end as known_date,
        value,
        file_id
    from judged
    where not is_late or (is_files_last_word and not is_outdated)
),

last_of_each_day as (
    select * from dated
    qualify file_id = max(file_id) over (partition by series, observation_date, known_date)
)

select
    source,
    series,
    observation_date,
    known_date,
    value,
    file_id
from last_of_each_day
qualify value is distinct from lag(value) over (partition by series, observation_date order by known_date)
