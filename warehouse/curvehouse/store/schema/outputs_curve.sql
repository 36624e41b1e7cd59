-- The outputs of curve studies, by fingerprint. Other kinds of study write to some of these too.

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

-- A band reaches its half-width to each side, except where width_below says that the lower bound holds it up.
create table results.bands (
    fingerprint bigint not null,
    target varchar not null,
    half_width_50_pct double not null,
    half_width_80_pct double not null,
    half_width_95_pct double not null,
    width_below_50_pct double,
    width_below_80_pct double,
    width_below_95_pct double
);

create table results.confidence_sets (
    fingerprint bigint not null,
    target varchar not null,
    contender varchar not null,
    n_forecasts integer not null,
    p_value double not null
);

create table results.pooled_decays (fingerprint bigint not null, lambda1 double not null, lambda2 double not null);

create table results.split_rules (fingerprint bigint not null, response varchar not null, split_rule varchar not null);

create table results.term_premia (
    fingerprint bigint not null,
    maturity_months integer not null,
    term_premium_pct double not null,
    lower_pct double,
    upper_pct double
);

create table results.drivers (
    fingerprint bigint not null,
    target varchar not null,
    driver varchar not null,
    contribution_pct double not null
);

create table results.term_premium_history (
    fingerprint bigint not null,
    month date not null,
    maturity_months integer not null,
    term_premium_pct double not null
);
