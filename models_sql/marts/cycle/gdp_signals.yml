models:
  - name: gdp_signals
    description: >-
      One equation redone at one origin with only the GDP then published.
    config:
      meta: {key: [study, equation, origin_month]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: equation, data_type: varchar, description: "{{ doc('equation') }}"}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: smoothed_value, data_type: double, description: Its smoothed prediction for that month.}
      - {name: is_falling, data_type: boolean, description: Whether that is below the month before.}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
