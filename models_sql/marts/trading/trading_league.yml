models:
  - name: trading_league
    description: >-
      One strategy, averaged over the tasks of one trade type. Returns and their parts are
      annualised.
    config:
      meta: {key: [study, source, trade_type, strategy]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: trade_type, data_type: varchar, description: "{{ doc('trade_type') }}"}
      - {name: strategy, data_type: varchar, description: "{{ doc('strategy') }}"}
      - {name: annual_return_pct, data_type: double, description: "{{ doc('annual_return_pct') }}"}
      - {name: roll_down_pct, data_type: double, description: "{{ doc('roll_down_pct') }}"}
      - {name: curve_move_pct, data_type: double, description: "{{ doc('curve_move_pct') }}"}
      - {name: sharpe, data_type: double, description: "{{ doc('sharpe') }}"}
      - {name: hit_rate_pct, data_type: double, description: "{{ doc('hit_rate_pct') }}"}
      - {name: excess_return_pct, data_type: double, description: "{{ doc('excess_return_pct') }}"}
      - {name: carry_pct, data_type: double, description: "{{ doc('carry_pct') }}"}
      - {name: roll_pct, data_type: double, description: "{{ doc('roll_pct') }}"}
      - {name: annual_excess_sharpe, data_type: double, description: "{{ doc('annual_excess_sharpe') }}"}
      - {name: max_drawdown_pct, data_type: double, description: "{{ doc('max_drawdown_pct') }}"}
      - {name: mean_size, data_type: double, description: The mean position without its sign.}
      - {name: return_rank, data_type: bigint, description: "Place in the league, by mean rank on annual return."}
      - {name: mean_return_rank, data_type: double, description: Mean rank on annual return over the tasks.}
      - {name: median_return_rank, data_type: double, description: Median rank on annual return.}
      - {name: n_first_by_return, data_type: bigint, description: Tasks won on annual return.}
      - {name: n_top_three_by_return, data_type: bigint, description: Tasks in the top three on annual return.}
      - name: curve_move_rank
        data_type: bigint
        description: "Place in the league, by mean rank on curve-move return."
      - {name: mean_curve_move_rank, data_type: double, description: Mean rank on curve-move return over the tasks.}
      - {name: median_curve_move_rank, data_type: double, description: Median rank on curve-move return.}
      - {name: n_first_by_curve_move, data_type: bigint, description: Tasks won on curve-move return.}
      - {name: n_top_three_by_curve_move, data_type: bigint, description: Tasks in the top three on curve-move return.}
      - {name: n_tasks, data_type: bigint, description: How many tasks are averaged.}
