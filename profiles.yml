curvehouse:
  target: local
  outputs:
    local:
      type: duckdb
      # A refresh points this at its draft. By hand, it is a development copy and never the published file.
      path: "{{ env_var('CURVEHOUSE_DBT_DB', 'dev.duckdb') }}"
      schema: staging
      # A draft is thrown away whole if anything fails.
      disable_transactions: true
      config_options:
        autoinstall_known_extensions: false
