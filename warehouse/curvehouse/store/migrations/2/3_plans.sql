create table ops.plans (
    study varchar not null,
    source varchar not null,
    purpose varchar not null,
    relations varchar[] not null,
    stamp varchar not null
);
