create table raw.indicators (
    file_id integer not null,
    series varchar not null,
    observation_date date not null,
    known_date date not null,
    value double not null
);
