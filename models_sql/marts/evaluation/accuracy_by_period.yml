models:
  - name: accuracy_by_period
    description: >-
      One model's track record over the origins of one year or era.
    config:
      meta: {key: [study, source, model, horizon_months, target, period]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: period, data_type: varchar, description: "A year such as 2022, or an era such as 2000-2014."}
      - name: period_type
        data_type: varchar
        description: "year, or era for the origins before 2000, those to 2014, and those from 2015."
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: rmse_pct, data_type: double, description: "{{ doc('rmse_pct') }}"}
      - {name: random_walk_rmse_pct, data_type: double, description: "{{ doc('random_walk_rmse_pct') }}"}
      - {name: relative_rmse, data_type: double, description: "{{ doc('relative_rmse') }}"}
      - {name: forward_rmse_pct, data_type: double, description: "{{ doc('forward_rmse_pct') }}"}
      - {name: relative_rmse_to_forward, data_type: double, description: "{{ doc('relative_rmse_to_forward') }}"}
