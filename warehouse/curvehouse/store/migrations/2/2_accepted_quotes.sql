-- A doubted day's whole curve, as the user vouched for it. is_close: it may also close its month.
create table ops.accepted_quotes (
    source varchar not null,
    quote_date date not null,
    maturity_months double not null,
    yield_pct double not null,
    is_close boolean not null,
    run_id integer not null
);
