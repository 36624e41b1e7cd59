models:
  - name: forecast_bands
    description: >-
      One band around one forecast.
    config:
      meta: {key: [study, source, model, origin_month, horizon_months, target, coverage]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: coverage, data_type: double, description: "{{ doc('coverage') }}"}
      - {name: lower_pct, data_type: double, description: The lower end; NULL until 24 errors are realised.}
      - {name: upper_pct, data_type: double, description: The upper end.}
