sources:
  - name: paths
    schema: results
    description: The distribution of paths, its backtests, and the loaded scenarios as last applied.
    tables:
      - name: path_distributions
      - name: chance_backtests
      - name: scenario_backtests
      - name: scenario_runs
      - name: scenario_outlooks

models:
  - name: stg_path_distributions
    description: What one study's newest paths are drawn from.
    config:
      meta: {key: [study, source]}
