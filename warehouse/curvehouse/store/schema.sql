-- The tables that Python writes. dbt builds staging, features and marts from these.
-- A change here needs a step in MIGRATIONS (format.py) once a release has written the old shape.

create schema ops;
create schema raw;
create schema results;

create table ops.warehouse (format_version integer not null, is_simulated boolean not null);

-- Published runs only: a failed attempt leaves no trace in the file.
create table ops.runs (
    run_id integer not null,
    command varchar not null,
    started_at timestamp not null,
    finished_at timestamp,
    n_files integer,
    n_fitted integer,
    warning varchar
);

create table ops.files (
    file_id integer not null,
    file_name varchar not null,
    sha256 varchar not null,
    source varchar not null,
    first_date date not null,
    last_date date not null,
    run_id integer not null,
    withdrawn_run_id integer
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

create table results.studies (
    study varchar not null,
    source varchar not null,
    kind varchar not null,
    definition varchar not null,
    path varchar,
    is_monthly boolean not null
);

-- The ledger: which output serves each place in each study. Outputs are keyed by fingerprint alone,
-- so studies that ask for the same fit share it.
create table results.fits (
    study varchar not null,
    source varchar not null,
    step varchar not null,
    model varchar not null,
    variant varchar not null,
    horizon_months integer not null,
    origin_month date not null,
    fingerprint bigint not null,
    model_version varchar not null,
    macro_vintage_month date,
    is_real_time boolean not null,
    is_stale boolean not null,
    run_id integer not null
);

create table results.issued_forecasts (
    study varchar not null,
    source varchar not null,
    model varchar not null,
    origin_month date not null,
    horizon_months integer not null,
    target varchar not null,
    origin_pct double not null,
    forecast_pct double not null,
    half_width_50_pct double,
    half_width_80_pct double,
    half_width_95_pct double,
    model_version varchar not null,
    macro_vintage_month date,
    is_real_time boolean not null,
    is_backfill boolean not null,
    issued_at timestamp not null,
    run_id integer not null
);

-- Outputs.

create table results.reasons (fingerprint bigint not null, reason varchar not null);

create table results.curve_fits (
    fingerprint bigint not null,
    beta0 double not null,
    beta1 double not null,
    beta2 double not null,
    beta3 double,
    lambda1 double not null,
    lambda2 double,
    rmse_pct double not null
);

create table results.forecasts (
    fingerprint bigint not null,
    target varchar not null,
    forecast_pct double not null
);

create table results.importances (
    fingerprint bigint not null,
    response varchar not null,
    series varchar not null,
    share float not null
);

create table results.validation_errors (
    fingerprint bigint not null,
    response varchar not null,
    split_rule varchar not null,
    columns_per_split integer not null,
    error double not null
);

create table results.weights (
    fingerprint bigint not null,
    target varchar not null,
    member varchar not null,
    weight double,
    contribution_pct double not null
);

create table results.bands (
    fingerprint bigint not null,
    target varchar not null,
    half_width_50_pct double not null,
    half_width_80_pct double not null,
    half_width_95_pct double not null
);

create table results.confidence_sets (
    fingerprint bigint not null,
    target varchar not null,
    contender varchar not null,
    n_forecasts integer not null,
    p_value double not null
);
