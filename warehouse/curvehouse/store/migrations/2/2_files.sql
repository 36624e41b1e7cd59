alter table ops.files add column overrules_to_date date;
