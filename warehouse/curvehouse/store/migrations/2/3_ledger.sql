-- Format 1 packed a fit's seed, or its macro cell, into one column.
alter table results.fits add column seed integer;
alter table results.fits add column feature_set varchar;
alter table results.fits add column target varchar;
alter table results.fits add column target_type varchar;
alter table results.fits add column macro_data varchar;
alter table results.fits add column file_set bigint;

update results.fits set seed = cast(variant as integer)
where variant != '' and step in ('bond', 'latents', 'daily');

update results.fits set
    feature_set = split_part(variant, '/', 1),
    target = split_part(variant, '/', 2),
    target_type = split_part(variant, '/', 3),
    macro_data = split_part(variant, '/', 4)
where step in ('macro', 'macro_tuning');

alter table results.fits drop column variant;

create table results.file_sets (file_set bigint not null, file_id integer not null);

create table ops.own_targets (target varchar not null);

create table ops.costs (
    step varchar not null,
    model varchar not null,
    feature_set varchar not null,
    seconds_per_fit double not null
);

create table results.pooled_decays (fingerprint bigint not null, lambda1 double not null, lambda2 double not null);

create table results.split_rules (fingerprint bigint not null, response varchar not null, split_rule varchar not null);

-- A macro forecast now says where its data ended. In real time that was two months before its origin.
alter table results.macro_forecasts add column data_month date;

update results.macro_forecasts as outputs
set data_month = fits.origin_month - to_months(if(fits.is_real_time, 2, 0))
from results.fits as fits
where outputs.fingerprint = fits.fingerprint;

-- The choice of each forest's m is now a fit of its own. Format 1 kept only the errors that it was made from.
insert into results.fits by name
select
    study,
    source,
    'split_rules' as step,
    model,
    horizon_months,
    max(origin_month) + to_months(horizon_months) as origin_month,
    bit_xor(fingerprint >> 1) as fingerprint,
    max(model_version) as model_version,
    false as is_real_time,
    bool_or(is_stale) as is_stale,
    max(run_id) as run_id
from results.fits
where step = 'tuning'
group by study, source, model, horizon_months;

insert into results.split_rules
select
    choices.fingerprint,
    errors.response,
    errors.split_rule
from results.fits as choices
inner join results.fits as tuning
    on
        (choices.study, choices.source, choices.model, choices.horizon_months)
        = (tuning.study, tuning.source, tuning.model, tuning.horizon_months)
inner join results.validation_errors as errors on tuning.fingerprint = errors.fingerprint
where choices.step = 'split_rules' and tuning.step = 'tuning'
group by choices.fingerprint, errors.response, errors.split_rule
qualify row_number() over (
    partition by choices.fingerprint, errors.response
    order by
        avg(errors.error ^ 2 order by tuning.origin_month),
        arg_max(errors.columns_per_split, tuning.origin_month),
        errors.split_rule
) = 1;
