-- What a study's plan read when it was last made, and a digest of all that decided it. While that digest holds, there
-- is nothing to plan again. purpose is 'fit' or 'flag'. Deleting rows only costs time.
create table ops.plans (
    study varchar not null,
    source varchar not null,
    purpose varchar not null,
    relations varchar[] not null,
    stamp varchar not null
);
