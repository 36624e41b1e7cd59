-- A curve that is published as Svensson parameters: beta0 to beta3 in percent, and tau1 and tau2 in years.
create table raw.curve_parameters (
    file_id integer not null,
    parameter varchar not null,
    quote_date date not null,
    value double not null
);

-- A file of a user's own curve, with the conventions that it was loaded with. What it did not state is null.
create table ops.own_curves (
    file_id integer not null,
    market varchar,
    currency varchar,
    calendar varchar,
    coupons_per_year integer,
    compounding varchar
);
