-- The outputs of studies of the kind bonds, by fingerprint.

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
