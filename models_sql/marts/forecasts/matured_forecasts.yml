models:
  - name: matured_forecasts
    description: >-
      One issued forecast whose target month is the study's newest origin.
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
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - {name: forecast_pct, data_type: double, description: "{{ doc('forecast_pct') }}"}
      - {name: actual_pct, data_type: double, description: "{{ doc('actual_pct') }}"}
      - {name: error_bp, data_type: double, description: The outcome less the forecast.}
      - {name: random_walk_error_bp, data_type: double, description: The outcome less the origin's value.}
      - {name: is_inside_80_band, data_type: boolean, description: Whether the outcome fell in the 80% band as issued.}
      - {name: is_backfill, data_type: boolean, description: "{{ doc('is_backfill') }}"}
