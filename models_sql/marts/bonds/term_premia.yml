models:
  - name: term_premia
    description: >-
      One yield less the average one-month rate that the model expects over its life, as estimated
      then.
    config:
      meta: {key: [study, source, model, seed, origin_month, maturity_months]}
    data_tests:
      - well_formed
      - holds:
          name: term_premia_is_consistent
          arguments:
            condition: >-
              lower_pct <= upper_pct
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: seed, data_type: integer, description: "{{ doc('seed') }}"}
      - {name: origin_month, data_type: date, description: The month.}
      - {name: maturity_months, data_type: integer, description: "{{ doc('maturity_months') }}"}
      - {name: term_premium_pct, data_type: double, description: The posterior mean.}
      - {name: lower_pct, data_type: double, description: The 90% credible band's lower end.}
      - {name: upper_pct, data_type: double, description: The 90% credible band's upper end.}
