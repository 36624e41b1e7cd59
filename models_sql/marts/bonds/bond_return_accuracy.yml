models:
  - name: bond_return_accuracy
    description: >-
      One model's excess-return forecasts against the historical mean.
    config:
      meta: {key: [study, source, model, seed, period, maturity_months, horizon_months]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: seed, data_type: integer, description: "{{ doc('seed') }}"}
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - {name: maturity_months, data_type: integer, description: "{{ doc('maturity_months') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: r2_os_pct, data_type: double, description: Out-of-sample R-squared; below 0 is a loss.}
      - {name: cw_p_value, data_type: double, description: "{{ doc('cw_p_value') }}"}
      - {name: dm_p_value, data_type: double, description: "{{ doc('dm_p_value') }}"}
