-- For marts.catalog. dbt's tests and on-run-end hook keep it, since no model can wait for all the others.
create table ops.mart_sizes (mart varchar not null, n_rows bigint not null);
