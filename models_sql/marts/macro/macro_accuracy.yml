models:
  - name: macro_accuracy
    description: >-
      One macro model's track record against the direct factor model, on the pair's common origins.
    config:
      meta: {key: [study, is_real_time, model, feature_set, target, target_type, horizon_months]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: feature_set, data_type: varchar, description: "{{ doc('feature_set') }}"}
      - {name: target, data_type: varchar, description: The FRED-MD series forecast.}
      - {name: target_type, data_type: varchar, description: "{{ doc('target_type') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: rmse, data_type: double, description: "Root mean squared error, in the units of macro_forecasts."}
      - {name: relative_rmse, data_type: double, description: RMSE over the direct factor model's.}
      - {name: dm_p_value, data_type: double, description: "{{ doc('dm_p_value') }}"}
      - {name: cw_p_value, data_type: double, description: "{{ doc('cw_p_value') }}"}
      - {name: mcs_p_value, data_type: double, description: "{{ doc('mcs_p_value') }}"}
      - {name: untested_reason, data_type: varchar, description: "{{ doc('untested_reason') }}"}
