models:
  - name: macro_outlook
    description: >-
      One real-time macro forecast from the newest vintage, in a reader's units.
    config:
      meta: {key: [study, model, feature_set, target, target_type, horizon_months]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: feature_set, data_type: varchar, description: "{{ doc('feature_set') }}"}
      - {name: target, data_type: varchar, description: The FRED-MD series forecast.}
      - {name: target_type, data_type: varchar, description: "{{ doc('target_type') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: macro_vintage_month, data_type: date, description: "{{ doc('macro_vintage_month') }}"}
      - {name: data_month, data_type: date, description: "{{ doc('data_month') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - {name: forecast_pct, data_type: double, description: "The forecast, as `measure` says."}
      - name: measure
        data_type: varchar
        description: "Growth at an annual rate or, for UNRATE, the change in points over the horizon."
      - {name: rmse_pct, data_type: double, description: The real-time RMSE in about the same units.}
      - {name: relative_rmse, data_type: double, description: RMSE over the direct factor model's.}
      - {name: is_stale, data_type: boolean, description: "{{ doc('is_stale') }}"}
