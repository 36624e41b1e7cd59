-- For marts.catalog. dbt's on-run-end hook keeps it, since no model can wait for all the others.
create table ops.mart_sizes (mart varchar not null, n_rows bigint not null);
