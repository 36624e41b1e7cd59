models:
  - name: macro_tuning
    description: >-
      One learner's cross-validated settings, which serve until the next retuning.
    config:
      meta: {key: [study, is_real_time, model, feature_set, target, is_path_step, horizon_months, origin_month]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: feature_set, data_type: varchar, description: "{{ doc('feature_set') }}"}
      - {name: target, data_type: varchar, description: The FRED-MD series forecast.}
      - name: is_path_step
        data_type: boolean
        description: "True for one month of a path, and false for a direct forecast."
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - name: setting
        data_type: double
        description: "The elastic net's mixing, the adaptive lasso's ridge penalty, or a booster's rate."
      - name: path_length
        data_type: integer
        description: "Boosting steps, or the place on the path of penalties, from the largest."
