models:
  - name: scenario_accuracy
    description: >-
      How much one zero target's error would have shrunk, had the shortest yield's true path up to the horizon been
      pinned.
    config:
      meta: {key: [study, source, target, horizon_months]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - name: given_target
        data_type: varchar
        description: The yield that was pinned, which is 3m wherever that is quoted.
      - {name: first_origin_month, data_type: date, description: The month of the first forecast scored.}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - name: rmse_pct
        data_type: double
        description: Root mean squared error, given the path.
      - {name: baseline_rmse_pct, data_type: double, description: That of the forecast alone.}
      - {name: relative_rmse, data_type: double, description: The first over the second. Above 1 is a loss.}
      - {name: coverage_80, data_type: double, description: The share of outcomes within the scenario's 80% band.}
