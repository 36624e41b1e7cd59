models:
  - name: portfolio_key_rates
    description: >-
      One priced holding's risk at one key maturity. `dv01` adds up over holdings and over keys.
    config:
      meta: {key: [portfolio, line, maturity_months], filled_by: curvehouse load FILE --portfolio NAME}
    data_tests:
      - well_formed
    columns:
      - {name: portfolio, data_type: varchar, description: "The name given to `load --portfolio`."}
      - {name: line, data_type: integer, description: "The holding's line in its file."}
      - {name: maturity_months, data_type: integer, description: "The key maturity."}
      - {name: key_rate_duration, data_type: double, description: "In years, for a shift of the zero curve that fades to nothing at the neighbouring keys."}
      - {name: dv01, data_type: double, description: "The loss in money if zero yields rise by 1 bp."}
