models:
  - name: model_confidence_set
    description: >-
      One model's place in the confidence set of its horizon and target, on origins common to all
      the study's models.
    config:
      meta: {key: [study, source, model, horizon_months, target]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: n_forecasts, data_type: integer, description: "{{ doc('n_forecasts') }}"}
      - {name: mcs_p_value, data_type: double, description: "{{ doc('mcs_p_value') }}"}
      - {name: is_in_90_set, data_type: boolean, description: Whether it is in the 90% set.}
      - {name: is_in_75_set, data_type: boolean, description: Whether it is in the 75% set.}
      - {name: is_stale, data_type: boolean, description: "{{ doc('is_stale') }}"}
