create table raw.holdings (
    file_id integer not null,
    portfolio varchar not null,
    source varchar not null,
    line integer not null,
    cusip varchar,
    description varchar,
    coupon_pct double,
    maturity_date date,
    par double,
    currency varchar,
    market varchar,
    unpriced_reason varchar
);

create table results.portfolio_prices (
    portfolio varchar not null,
    study varchar,
    as_of_date date,
    settlement_date date,
    line integer not null,
    unpriced_reason varchar,
    market_value double,
    clean_price double,
    accrued double,
    yield_pct double,
    modified_duration double,
    convexity double,
    effective_duration double,
    dv01 double
);

create table results.portfolio_key_rates (
    portfolio varchar not null,
    line integer not null,
    maturity_months integer not null,
    key_rate_duration double,
    dv01 double not null
);

create table results.portfolio_returns (
    portfolio varchar not null,
    line integer not null,
    horizon_months integer not null,
    horizon_date date not null,
    carry_pct double,
    roll_down_pct double,
    no_change_return_pct double,
    forward_return_pct double,
    cash_return_pct double,
    expected_return_pct double,
    var_95_pct double,
    es_95_pct double,
    carry double not null,
    roll_down double not null,
    no_change_return double not null,
    forward_return double not null,
    cash_return double not null,
    expected_return double not null,
    var_95 double not null,
    es_95 double not null
);
