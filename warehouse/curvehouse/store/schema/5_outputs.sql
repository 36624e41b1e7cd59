-- The outputs of fits, by fingerprint.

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

create table results.macro_tuning (
    fingerprint bigint not null,
    setting double not null,
    path_length integer not null
);

create table results.macro_forecasts (fingerprint bigint not null, forecast double not null);

-- Kept for each chain's newest month only: a row of doubles a particle, its log weight first.
create table results.particles (fingerprint bigint not null, particles blob not null);

create table results.bond_sampler (
    fingerprint bigint not null,
    effective_size double,
    n_moves integer not null,
    acceptance_rate double,
    log_evidence double not null
);

create table results.bond_returns (
    fingerprint bigint not null,
    maturity_months integer not null,
    horizon_months integer not null,
    mean_pct double not null,
    sd_pct double not null,
    lower_pct double not null,
    upper_pct double not null,
    weight_3 double not null,
    weight_5 double not null
);

create table results.bond_yields (
    fingerprint bigint not null,
    horizon_months integer not null,
    target varchar not null,
    forecast_pct double not null
);

create table results.term_premia (
    fingerprint bigint not null,
    maturity_months integer not null,
    term_premium_pct double not null,
    lower_pct double not null,
    upper_pct double not null
);

create table results.latent_factors (
    fingerprint bigint not null,
    factor varchar not null,
    month date not null,
    mean_pct double not null,
    lower_pct double not null,
    upper_pct double not null,
    spanned_pct double not null,
    hidden_pct double not null
);

create table results.latent_regressions (
    fingerprint bigint not null,
    factor varchar not null,
    part varchar not null,
    regressors varchar not null,
    term varchar not null,
    coefficient double,
    p_value double,
    adjusted_r2 double
);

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

create table results.daily_learning (
    fingerprint bigint not null,
    pass_number integer not null,
    training_loss double not null,
    training_outcome_pct double not null,
    test_outcome_pct double not null
);

create table results.daily_actions (fingerprint bigint not null, day date not null, direction integer not null);
