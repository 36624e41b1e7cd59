models:
  - name: forecast_revisions
    description: >-
      One forecast against the one made a month earlier for the same horizon.
    config:
      meta: {key: [study, source, model, origin_month, horizon_months, target]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: previous_forecast_pct, data_type: double, description: Last month's forecast.}
      - {name: forecast_pct, data_type: double, description: "{{ doc('forecast_pct') }}"}
      - {name: revision_bp, data_type: double, description: "{{ doc('revision_bp') }}"}
      - {name: market_move_bp, data_type: double, description: "{{ doc('market_move_bp') }}"}
      - name: view_change_bp
        data_type: double
        description: "The rest of the revision: the change in the forecast change."
