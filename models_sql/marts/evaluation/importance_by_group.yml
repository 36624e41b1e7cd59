models:
  - name: importance_by_group
    description: >-
      One group's impurity importance in a macro forest.
    config:
      meta: {key: [study, source, model, horizon_months, response, series_group]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: response, data_type: varchar, description: "{{ doc('response') }}"}
      - {name: series_group, data_type: varchar, description: "{{ doc('series_group') }}"}
      - {name: share_pct, data_type: double, description: "{{ doc('share_pct') }}"}
