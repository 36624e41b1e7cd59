models:
  - name: gdp_leads
    description: >-
      Whether one series leads GDP in one month.
    config:
      meta: {key: [study, leader, month]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: leader, data_type: varchar, description: "{{ doc('leader') }}"}
      - {name: month, data_type: date, description: "{{ doc('month') }}"}
      - {name: strength, data_type: double, description: "From -1 (GDP leads) to 1, over a window of turns."}
      - {name: is_leading, data_type: boolean, description: "Whether that is above 0.32: a description, not a test."}
      - {name: overall_strength, data_type: double, description: The strength over the whole sample.}
      - name: p_value
        data_type: double
        description: "Of the overall strength, against 999 series with random phases."
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
