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
    horizon_months integer not null,
    origin_month date not null,
    fingerprint bigint not null,
    model_version varchar not null,
    macro_vintage_month date,
    is_real_time boolean not null,
    is_stale boolean not null,
    run_id integer not null,
    seed integer,
    feature_set varchar,
    target varchar,
    target_type varchar,
    macro_data varchar,
    file_set bigint
);

-- The loaded files behind a fit's inputs, when it took its place. Format 1 did not record them.
create table results.file_sets (file_set bigint not null, file_id integer not null);

-- Every target that a study has asked for. None is removed, since forecasts of it may have been issued.
create table ops.own_targets (target varchar not null);

-- As measured in the last run that had such fits.
create table ops.costs (
    step varchar not null,
    model varchar not null,
    feature_set varchar not null,
    seconds_per_fit double not null
);
