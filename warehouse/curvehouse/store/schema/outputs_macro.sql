-- The outputs of studies of the kind macro, by fingerprint.

create table results.macro_tuning (
    fingerprint bigint not null,
    setting double not null,
    path_length integer not null
);

create table results.macro_forecasts (fingerprint bigint not null, forecast double not null, data_month date);
