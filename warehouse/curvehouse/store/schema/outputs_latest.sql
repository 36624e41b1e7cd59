-- Forecasts from a day's close. horizon_months counts from the last month end on or before that day.

create table results.close_forecasts (
    fingerprint bigint not null,
    as_of_date date not null,
    is_month_end boolean not null,
    basis varchar not null,
    target varchar not null,
    horizon_months integer not null,
    latest_pct double not null,
    forecast_pct double not null,
    forward_pct double not null,
    lower_50_pct double,
    upper_50_pct double,
    lower_80_pct double,
    upper_80_pct double,
    lower_95_pct double,
    upper_95_pct double,
    risk_premium_pct double not null,
    momentum_pct double not null,
    economy_pct double not null,
    lower_bound_pct double not null
);

-- What scoring needs of the same, from every past month's middle and end, to a hundredth of a basis point.
create table results.close_backtests (
    fingerprint bigint not null,
    basis varchar not null,
    target varchar not null,
    horizon_months integer not null,
    latest_pct decimal(9, 4) not null,
    forecast_pct decimal(9, 4) not null,
    forward_pct decimal(9, 4) not null,
    lower_80_pct decimal(9, 4),
    upper_80_pct decimal(9, 4)
);

create table results.policy_paths (
    fingerprint bigint not null,
    horizon_months integer not null,
    funds_pct double not null,
    gap_pct double not null,
    priced_pct double not null,
    forecast_pct double not null,
    survey_pct double,
    survey_quarter date
);

-- Each outlook as a refresh published it. No row here is ever changed. Decimals take a quarter of the room of doubles.
create table results.published_closes (
    study varchar not null,
    source varchar not null,
    run_id integer not null,
    as_of_date date not null,
    fingerprint bigint not null,
    model_version varchar not null,
    macro_vintage_month date,
    file_ids integer[] not null
);

create table results.published_outlooks (
    study varchar not null,
    source varchar not null,
    run_id integer not null,
    basis varchar not null,
    target varchar not null,
    target_month date not null,
    latest_pct decimal(9, 4) not null,
    forecast_pct decimal(9, 4) not null,
    forward_pct decimal(9, 4) not null,
    lower_50_pct decimal(9, 4),
    upper_50_pct decimal(9, 4),
    lower_80_pct decimal(9, 4),
    upper_80_pct decimal(9, 4),
    lower_95_pct decimal(9, 4),
    upper_95_pct decimal(9, 4)
);

create table results.published_policy_paths (
    study varchar not null,
    source varchar not null,
    run_id integer not null,
    target_month date not null,
    funds_pct decimal(9, 4) not null,
    priced_pct decimal(9, 4) not null,
    forecast_pct decimal(9, 4) not null,
    survey_pct decimal(9, 4),
    survey_quarter date
);
