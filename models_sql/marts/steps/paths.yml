models:
  - name: int_path_draws
    description: One target at one month end, with its value on every path in tenths of a basis point.
    config:
      meta: {key: [study, source, basis, target, target_month]}
    data_tests:
      - well_formed
  - name: int_chance_outcomes
    description: One probability from a past month end, and whether its event came.
