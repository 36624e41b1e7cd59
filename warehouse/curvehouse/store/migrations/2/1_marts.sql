-- dbt rebuilds every view and mart, since their definitions have changed.
update ops.warehouse set dbt_state = null;
