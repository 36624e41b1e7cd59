-- The outputs of studies of the kind daily, by fingerprint.

create table results.daily_learning (
    fingerprint bigint not null,
    pass_number integer not null,
    training_loss double not null,
    training_outcome_pct double not null,
    test_outcome_pct double not null
);

create table results.daily_actions (fingerprint bigint not null, day date not null, direction integer not null);
