-- All that is needed to draw the paths from a study's latest close. The last four lists run through the key maturities
-- month by month, and correlations holds the lower triangle of their matrix, row by row.
create table results.path_distributions (
    fingerprint bigint not null,
    as_of_date date not null,
    share_left double not null,
    coupons_per_year integer not null,
    zero_pct double[] not null,
    quotes_pct double[] not null,
    targets varchar[] not null,
    seed bigint not null,
    forecasts_pct double[] not null,
    typical_errors_pct double[] not null,
    rooms_pct double[] not null,
    correlations double[] not null
);

-- From a past month end: the chance that a zero target moves by more than move_bp, at or by the horizon.
create table results.chance_backtests (
    fingerprint bigint not null,
    timing varchar not null,
    horizon_months integer not null,
    move_bp integer not null,
    target varchar not null,
    probability decimal(5, 4) not null,
    no_change_probability decimal(5, 4) not null
);

-- From the month end a year before the fit's own: each forecast, had the shortest yield's path been known.
create table results.scenario_backtests (
    fingerprint bigint not null,
    horizon_months integer not null,
    target varchar not null,
    given_target varchar not null,
    baseline_pct double not null,
    scenario_pct double not null,
    lower_80_pct double not null,
    upper_80_pct double not null,
    actual_pct double not null
);

-- A scenario is its newest file in use.
create table raw.scenario_pins (
    file_id integer not null,
    scenario varchar not null,
    source varchar not null,
    basis varchar not null,
    starts_after_close boolean not null,
    pin_id integer not null,
    target varchar not null,
    when_kind varchar not null,
    when_months integer not null,
    value double not null,
    unit varchar not null,
    place varchar not null
);

-- Both are written afresh by every run.
create table results.scenario_runs (
    scenario varchar not null,
    study varchar,
    source varchar not null,
    basis varchar not null,
    as_of_date date,
    n_pins integer not null,
    n_paths_as_far integer,
    n_paths_as_unusual integer,
    remarks varchar not null
);

create table results.scenario_outlooks (
    scenario varchar not null,
    target varchar not null,
    target_month date not null,
    latest_pct double not null,
    baseline_pct double not null,
    scenario_pct double not null,
    lower_80_pct double not null,
    upper_80_pct double not null
);
