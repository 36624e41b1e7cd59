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

unit_tests:
  - name: a_revision_splits_into_the_markets_move_and_the_change_of_view
    model: forecast_revisions
    given:
      - input: ref('forecasts')
        format: csv
        rows: |
          study,source,model,horizon_months,target,origin_month,origin_pct,forecast_pct
          a,s,m,3,2y,2020-01-01,1,1.5
          a,s,m,3,2y,2020-02-01,2,2.25
          a,s,m,3,2y,2020-04-01,3,3
    expect:
      rows: [{origin_month: 2020-02-01, revision_bp: 75, market_move_bp: 100, view_change_bp: -25}]
