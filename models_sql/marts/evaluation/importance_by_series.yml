models:
  - name: importance_by_series
    description: >-
      One series' impurity importance in a macro forest, all its lags together. A series never split
      on has no row.
    config:
      meta: {key: [study, source, model, horizon_months, response, series]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: response, data_type: varchar, description: "{{ doc('response') }}"}
      - {name: series, data_type: varchar, description: "A FRED-MD series, a target, a curvature or a factor."}
      - {name: series_group, data_type: varchar, description: "{{ doc('series_group') }}"}
      - {name: share_pct, data_type: double, description: "{{ doc('share_pct') }}"}
