alter table results.bands add column width_below_50_pct double;
alter table results.bands add column width_below_80_pct double;
alter table results.bands add column width_below_95_pct double;
alter table results.issued_forecasts add column width_below_50_pct double;
alter table results.issued_forecasts add column width_below_80_pct double;
alter table results.issued_forecasts add column width_below_95_pct double;

alter table results.term_premia alter column lower_pct drop not null;
alter table results.term_premia alter column upper_pct drop not null;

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
