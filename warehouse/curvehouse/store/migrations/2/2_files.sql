alter table ops.files add column overrules_to_date date;
alter table ops.files add column held_by_file_id integer;
