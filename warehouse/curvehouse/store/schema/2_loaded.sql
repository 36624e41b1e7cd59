-- The files that were loaded, and every value in them.

create table ops.files (
    file_id integer not null,
    file_name varchar not null,
    sha256 varchar not null,
    source varchar not null,
    first_date date not null,
    last_date date not null,
    run_id integer not null,
    withdrawn_run_id integer,
    -- A file loaded with --replace ranks as if it reached this far: as far as the files that it overrules.
    overrules_to_date date,
    -- A later file that continues this one. Its rows in raw up to last_date are this file's too.
    held_by_file_id integer
);

create table raw.curve_quotes (
    file_id integer not null,
    kind varchar not null,
    maturity_months double not null,
    quote_date date not null,
    yield_pct double not null
);

create table raw.series (
    file_id integer not null,
    series varchar not null,
    observation_date date not null,
    value double not null
);

create table raw.gdp_vintages (
    file_id integer not null,
    vintage_month date not null,
    quarter date not null,
    value double not null
);

-- Every edition of every FRED-MD vintage has a place on one line: edition = 1000 * month number + a count.
create table raw.macro_editions (
    edition integer not null,
    file_id integer not null,
    vintage_month date not null,
    replacement integer not null,
    is_correction boolean not null,
    n_values integer not null,
    content bigint not null
);

create table raw.macro_codes (edition integer not null, series varchar not null, code tinyint not null);

-- A value holds for the editions from valid_from up to, but not including, valid_to.
create table raw.macro_values (
    series varchar not null,
    month date not null,
    value double not null,
    valid_from integer not null,
    valid_to integer not null
);
