models:
  - name: daily_direction_summary
    description: >-
      One sampler averaged over its seeds, one simple rule, or one sampler's gap to uniform.
    config:
      meta: {key: [study, strategy]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - name: strategy
        data_type: varchar
        description: "A sampler, always_up, always_down, neutral, momentum, or a gap."
      - {name: n_days, data_type: bigint, description: "{{ doc('n_days') }}"}
      - {name: mean_outcome_pct, data_type: double, description: "{{ doc('mean_outcome_pct') }}"}
      - name: lower_pct
        data_type: double
        description: "The 95% confidence interval's lower end, from variation over days."
      - {name: upper_pct, data_type: double, description: Its upper end.}
      - {name: differs_from_zero, data_type: boolean, description: Whether the interval leaves out zero.}
