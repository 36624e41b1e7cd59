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
