models:
  - name: gdp_paths
    description: >-
      One month of detrended GDP, or of one equation's prediction, scaled to unit standard
      deviation.
    config:
      meta: {key: [study, series, month]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: series, data_type: varchar, description: "gdp, or an equation."}
      - {name: month, data_type: date, description: "{{ doc('month') }}"}
      - {name: value, data_type: double, description: The value.}
      - {name: smoothed_value, data_type: double, description: "After LOESS, which sees two years ahead."}
      - {name: is_peak, data_type: boolean, description: Whether that is the highest within a year on each side.}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
