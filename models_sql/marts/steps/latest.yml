models:
  - name: int_close_scores
    description: The errors of the outlook's backtest, summed up by target and horizon, with the loss gaps in order.
  - name: int_close_records
    description: The same, with a p-value in the place of each list of gaps.
  - name: int_policy_scores
    description: The errors of each past path of the funds rate, summed up by horizon, with the loss gaps in order.
  - name: int_policy_records
    description: The same, with a p-value in the place of each list of gaps.
  - name: int_close_outlooks
    description: One forecast from the latest close or from the last month end, with its revision and its record.
  - name: int_policy_paths
    description: The funds rate at one month end, as seen from each close in stg_closes.
