models:
  - name: macro_forecasts
    description: >-
      One macro forecast beside its outcome.
    config:
      meta: {key: [study, is_real_time, model, feature_set, target, target_type, horizon_months, origin_month]}
    data_tests:
      - well_formed
      - holds:
          name: macro_forecasts_is_consistent
          arguments:
            condition: >-
              not is_real_time or (macro_vintage_month < origin_month and
              coalesce(actual_vintage_month > macro_vintage_month, true))
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: feature_set, data_type: varchar, description: "{{ doc('feature_set') }}"}
      - {name: target, data_type: varchar, description: The FRED-MD series forecast.}
      - {name: target_type, data_type: varchar, description: "{{ doc('target_type') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - name: origin_month
        data_type: date
        description: "On revised data, the last month of data. In real time, the month after the vintage."
      - {name: data_month, data_type: date, description: "{{ doc('data_month') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - name: forecast
        data_type: double
        description: "The average monthly log growth over the horizon; for UNRATE, the average monthly change."
      - {name: actual, data_type: double, description: "The outcome, with both ends from one vintage."}
      - {name: macro_vintage_month, data_type: date, description: "{{ doc('macro_vintage_month') }}"}
      - name: actual_vintage_month
        data_type: date
        description: "That vintage: in real time, the first to hold the target month."
      - {name: is_scored, data_type: boolean, description: "{{ doc('is_scored') }}"}
      - {name: is_stale, data_type: boolean, description: "{{ doc('is_stale') }}"}
