models:
  - name: trading_cumulative
    description: >-
      One strategy's running total on one task, with open trades marked to market at each month end.
      Each trade takes 1 / horizon of the capital.
    config:
      meta: {key: [study, source, strategy, horizon_months, target, target_month]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: strategy, data_type: varchar, description: "{{ doc('strategy') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: target_month, data_type: date, description: The month of the mark.}
      - {name: trade_type, data_type: varchar, description: "{{ doc('trade_type') }}"}
      - {name: cumulative_return_pct, data_type: double, description: "Unfunded returns after costs, summed."}
      - {name: cumulative_excess_pct, data_type: double, description: "Returns over cash after costs, summed."}
      - {name: drawdown_pct, data_type: double, description: The fall in that sum from its peak.}
