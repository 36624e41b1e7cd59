-- Surveys, policy rates and users' own series. A value, or a revision of one, counts as published on known_date.
create table raw.indicators (
    file_id integer not null,
    series varchar not null,
    observation_date date not null,
    known_date date not null,
    value double not null
);
