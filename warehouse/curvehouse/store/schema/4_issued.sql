-- What was issued. No row here is ever changed.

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
    is_backfill boolean not null, -- a later month was complete; marts.forecasts_as_issued also asks the clock
    issued_at timestamp not null,
    run_id integer not null,
    width_below_50_pct double,
    width_below_80_pct double,
    width_below_95_pct double
);
