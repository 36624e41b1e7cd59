-- The tables that Python writes. dbt builds staging, features and marts from these.
-- A change here needs a step in MIGRATIONS (format.py) once a release has written the old shape.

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

create table ops.files (
    file_id integer not null,
    file_name varchar not null,
    sha256 varchar not null,
    source varchar not null,
    first_date date not null,
    last_date date not null,
    run_id integer not null,
    withdrawn_run_id integer
);

create table raw.curve_quotes (
    file_id integer not null,
    kind varchar not null,
    maturity_months double not null,
    quote_date date not null,
    yield_pct double not null
);

create table raw.series (
    file_id integer not null,
    series varchar not null,
    observation_date date not null,
    value double not null
);

create table raw.gdp_vintages (
    file_id integer not null,
    vintage_month date not null,
    quarter date not null,
    value double not null
);

-- Every edition of every FRED-MD vintage has a place on one line: edition = 1000 * month number + a count.
create table raw.macro_editions (
    edition integer not null,
    file_id integer not null,
    vintage_month date not null,
    replacement integer not null,
    is_correction boolean not null,
    n_values integer not null,
    content bigint not null
);

create table raw.macro_codes (edition integer not null, series varchar not null, code tinyint not null);

-- A value holds for the editions from valid_from up to, but not including, valid_to.
create table raw.macro_values (
    series varchar not null,
    month date not null,
    value double not null,
    valid_from integer not null,
    valid_to integer not null
);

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
    is_backfill boolean not null,
    issued_at timestamp not null,
    run_id integer not null
);

-- Outputs.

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
