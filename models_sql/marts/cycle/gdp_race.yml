models:
  - name: gdp_race
    description: >-
      How often one series led GDP over one span.
    config:
      meta: {key: [study, leader, period]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: leader, data_type: varchar, description: "{{ doc('leader') }}"}
      - {name: period, data_type: varchar, description: "all, learning, test, or first test year."}
      - {name: n_months, data_type: bigint, description: "{{ doc('n_months') }}"}
      - {name: leading_pct, data_type: double, description: The share of months in which it led.}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
