models:
  - name: daily_direction_performance
    description: >-
      One training run's result on the test days.
    config:
      meta: {key: [study, sampling, seed]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: sampling, data_type: varchar, description: "{{ doc('sampling') }}"}
      - {name: seed, data_type: integer, description: "{{ doc('seed') }}"}
      - {name: n_days, data_type: bigint, description: "{{ doc('n_days') }}"}
      - {name: mean_outcome_pct, data_type: double, description: "{{ doc('mean_outcome_pct') }}"}
      - {name: sd_outcome_pct, data_type: double, description: The standard deviation over days.}
      - name: lower_pct
        data_type: double
        description: "The 95% confidence interval's lower end, from variation over days."
      - {name: upper_pct, data_type: double, description: Its upper end.}
      - {name: early_outcome_pct, data_type: double, description: The mean over the first third of the days.}
      - {name: late_outcome_pct, data_type: double, description: The mean over the last third.}
      - {name: improvement_pct, data_type: double, description: Late less early.}
      - {name: mean_over_passes_pct, data_type: double, description: The test outcome averaged over all passes.}
      - {name: sd_over_passes_pct, data_type: double, description: Its standard deviation over passes.}
