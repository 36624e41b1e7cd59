models:
  - name: importance_macro_vs_yields
    description: >-
      One macro forest's impurity importance, split in two.
    config:
      meta: {key: [study, source, model, horizon_months, response]}
    data_tests:
      - well_formed
      - holds:
          name: importance_macro_vs_yields_is_consistent
          arguments:
            condition: >-
              abs(macro_share_pct + yields_share_pct - 100) < 1e-6
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: response, data_type: varchar, description: "{{ doc('response') }}"}
      - {name: macro_share_pct, data_type: double, description: The macro series' share.}
      - {name: yields_share_pct, data_type: double, description: The curve's own share.}
