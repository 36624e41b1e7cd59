models:
  - name: gdp_regressions
    description: >-
      One term of one equation for detrended GDP, on the learning months.
    config:
      meta: {key: [study, equation, term]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: equation, data_type: varchar, description: "{{ doc('equation') }}"}
      - {name: term, data_type: varchar, description: "const, spread, fed_funds or spread_squared."}
      - {name: coefficient, data_type: double, description: "{{ doc('coefficient') }}"}
      - {name: p_value, data_type: double, description: The coefficient's two-sided p-value.}
      - {name: adjusted_r2, data_type: double, description: "{{ doc('adjusted_r2') }}"}
      - {name: n_months, data_type: integer, description: "{{ doc('n_months') }}"}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
