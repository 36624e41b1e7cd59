-- Surveys, policy rates and users' own series. A value, or a revision of one, counts as published on known_date.
create table raw.indicators (
    file_id integer not null,
    series varchar not null,
    observation_date date not null,
    known_date date not null,
    value double not null
);

-- A file of indicators. Its revisions count from revision_date. period_months is set for a user's own series.
create table ops.indicator_files (file_id integer not null, revision_date date not null, period_months integer);

-- A dataset's true days of publication, which take the place of the cautious ones in raw.indicators.
create table raw.release_dates (file_id integer not null, observation_date date not null, known_date date not null);
