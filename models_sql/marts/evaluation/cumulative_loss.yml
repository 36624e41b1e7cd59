models:
  - name: cumulative_loss
    description: >-
      One model's running record against the random walk.
    config:
      meta: {key: [study, source, model, origin_month, horizon_months, target]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - name: cumulative_gain
        data_type: double
        description: "The random walk's squared errors less the model's, summed so far, in squared percent."
      - {name: relative_rmse, data_type: double, description: "RMSE over the random walk's, so far."}
