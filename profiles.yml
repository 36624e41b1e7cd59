curvehouse:
  target: local
  outputs:
    local:
      type: duckdb
      # A refresh points this at its draft. By hand, it is a development copy and never the published file.
      path: "{{ env_var('CURVEHOUSE_DBT_DB', 'dev.duckdb') }}"
      schema: staging
      # With two, a table cannot reuse the space of the one before, and the file grows.
      threads: 1
      # A draft is thrown away whole if anything fails.
      disable_transactions: true
      config_options:
        autoinstall_known_extensions: false
