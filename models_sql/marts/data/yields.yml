models:
  - name: yields
    description: >-
      One month-end zero yield, continuously compounded, between the shortest and longest tenors
      quoted that day. Complete months only: see held_months.
    config:
      meta: {key: [source, month, maturity_months]}
    data_tests:
      - well_formed
      - holds:
          name: yields_is_consistent
          arguments:
            condition: >-
              yield_pct between -50 and 200 and date_trunc('month', quote_date) = month
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: month, data_type: date, description: "{{ doc('month') }}"}
      - {name: maturity_months, data_type: integer, description: "{{ doc('maturity_months') }}"}
      - {name: yield_pct, data_type: double, description: The zero yield.}
      - {name: quote_date, data_type: date, description: The day quoted.}
