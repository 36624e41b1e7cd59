models:
  - name: gdp_robustness
    description: >-
      One equation's robustness score.
    config:
      meta: {key: [study, equation]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: equation, data_type: varchar, description: "{{ doc('equation') }}"}
      - name: robustness
        data_type: double
        description: "The mean over recessions of skill times lead, each in units of its standard deviation."
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
