{{ transform_panel(ref('stg_macro')) }}
