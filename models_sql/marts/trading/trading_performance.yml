models:
  - name: trading_performance
    description: >-
      One strategy on one task: a horizon and a target. Returns and their parts are annualised.
    config:
      meta: {key: [study, source, strategy, horizon_months, target]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: strategy, data_type: varchar, description: "{{ doc('strategy') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: trade_type, data_type: varchar, description: "{{ doc('trade_type') }}"}
      - {name: n_trades, data_type: bigint, description: "Closed trades, flat ones included."}
      - {name: annual_return_pct, data_type: double, description: "{{ doc('annual_return_pct') }}"}
      - {name: roll_down_pct, data_type: double, description: "{{ doc('roll_down_pct') }}"}
      - {name: curve_move_pct, data_type: double, description: "{{ doc('curve_move_pct') }}"}
      - {name: cost_pct, data_type: double, description: "{{ doc('cost_pct') }}"}
      - {name: excess_return_pct, data_type: double, description: "{{ doc('excess_return_pct') }}"}
      - {name: carry_pct, data_type: double, description: "{{ doc('carry_pct') }}"}
      - {name: roll_pct, data_type: double, description: "{{ doc('roll_pct') }}"}
      - {name: sharpe, data_type: double, description: "{{ doc('sharpe') }}"}
      - {name: annual_excess_sharpe, data_type: double, description: "{{ doc('annual_excess_sharpe') }}"}
      - {name: hit_rate_pct, data_type: double, description: "{{ doc('hit_rate_pct') }}"}
      - {name: max_drawdown_pct, data_type: double, description: "{{ doc('max_drawdown_pct') }}"}
      - {name: mean_size, data_type: double, description: The mean position without its sign.}
