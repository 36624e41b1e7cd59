-- The outputs of studies of the kind cycle, by fingerprint.

create table results.recession_probabilities (
    fingerprint bigint not null,
    probability double not null,
    base_rate double not null
);

create table results.gdp_regressions (
    fingerprint bigint not null,
    equation varchar not null,
    term varchar not null,
    coefficient double not null,
    p_value double not null,
    adjusted_r2 double not null,
    n_months integer not null
);

create table results.gdp_paths (
    fingerprint bigint not null,
    series varchar not null,
    month date not null,
    value double not null,
    smoothed_value double not null,
    is_peak boolean not null
);

create table results.gdp_errors (
    fingerprint bigint not null,
    equation varchar not null,
    period varchar not null,
    first_month date not null,
    last_month date not null,
    rmse double not null,
    random_rmse double not null,
    random_rmse_sd double not null
);

create table results.gdp_leads (
    fingerprint bigint not null,
    leader varchar not null,
    month date not null,
    strength double,
    is_leading boolean not null,
    overall_strength double,
    p_value double not null
);

create table results.gdp_signals (
    fingerprint bigint not null,
    equation varchar not null,
    smoothed_value double not null,
    change double not null
);
