-- The schemas that Python writes, and the record of runs. dbt builds staging, features and marts from them.

create schema ops;
create schema raw;
create schema results;

create table ops.warehouse (format_version integer not null, is_simulated boolean not null, dbt_state varchar);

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

-- A doubted day's whole curve, as the user vouched for it. is_close: it may also close its month.
create table ops.accepted_quotes (
    source varchar not null,
    quote_date date not null,
    maturity_months double not null,
    yield_pct double not null,
    is_close boolean not null,
    run_id integer not null
);
