sources:
  - name: latest
    schema: results
    description: Forecasts from a day's close, by fingerprint, and each day's outlook as it was published.
    tables:
      - name: close_forecasts
      - name: close_backtests
      - name: policy_paths
      - name: published_closes
      - name: published_outlooks
      - name: published_policy_paths

models:
  - name: stg_closes
    description: >-
      One close that a study has a whole outlook from: its last two month ends, and any later day.
      Horizons count from whole_month, the last month that had closed.
    config:
      meta: {key: [study, source, as_of_date]}
