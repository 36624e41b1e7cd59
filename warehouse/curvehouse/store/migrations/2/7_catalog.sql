create table ops.mart_sizes (mart varchar not null, n_rows bigint not null);
