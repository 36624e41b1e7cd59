models:
  - name: term_premium_history
    description: >-
      One month's term premium under the newest estimate of the model acm. Earlier months have hindsight.
    config:
      meta: {key: [source, month, maturity_months]}
    data_tests:
      - well_formed
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: month, data_type: date, description: The month.}
      - {name: maturity_months, data_type: integer, description: "{{ doc('maturity_months') }}"}
      - {name: term_premium_pct, data_type: double, description: The yield less what it would be with no pay for risk.}
      - {name: origin_month, data_type: date, description: The last month that the estimate rests on.}
