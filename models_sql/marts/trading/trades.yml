models:
  - name: trades
    description: >-
      One trade, held for its horizon. Returns are on one dollar of capital and not annualised; an
      open trade's are NULL.
    config:
      meta: {key: [study, source, strategy, horizon_months, target, origin_month]}
    data_tests:
      - well_formed
      - holds:
          name: trades_is_consistent
          arguments:
            condition: >-
              abs(position) <= 1 and abs(return_pct - roll_down_pct - curve_move_pct + cost_pct) <
              1e-9 and abs(excess_return_pct - carry_pct - roll_pct - curve_move_pct + cost_pct) <
              1e-9
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: strategy, data_type: varchar, description: "{{ doc('strategy') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "The yield, slope or butterfly traded."}
      - {name: origin_month, data_type: date, description: The month of entry.}
      - {name: target_month, data_type: date, description: The month of exit.}
      - {name: trade_type, data_type: varchar, description: "{{ doc('trade_type') }}"}
      - {name: position, data_type: double, description: "{{ doc('position') }}"}
      - {name: return_pct, data_type: double, description: "Return after costs, unfunded as in the paper."}
      - {name: roll_down_pct, data_type: double, description: "{{ doc('roll_down_pct') }}"}
      - {name: curve_move_pct, data_type: double, description: "{{ doc('curve_move_pct') }}"}
      - {name: cost_pct, data_type: double, description: "{{ doc('cost_pct') }}"}
      - {name: excess_return_pct, data_type: double, description: "{{ doc('excess_return_pct') }}"}
      - {name: carry_pct, data_type: double, description: "{{ doc('carry_pct') }}"}
      - {name: roll_pct, data_type: double, description: "{{ doc('roll_pct') }}"}
      - name: expected_excess_pct
        data_type: double
        description: >-
          The log return over cash, after costs, that was expected at entry. NULL under the paper's rule and
          for benchmarks.
      - name: risk_pct
        data_type: double
        description: >-
          The standard deviation of that return, as known at entry.
      - name: return_per_bp_pct
        data_type: double
        description: >-
          The gain, in percent of capital, for each basis point that the target rises.

unit_tests:
  - name: a_short_pays_the_carry_and_the_costs
    model: trades
    given:
      - input: ref('int_positions')
        format: csv
        rows: |
          source,follows_paper,origin_month,horizon_months,target,position
          s,true,2020-01-01,3,2y,-0.5
      - input: ref('int_unit_trades')
        format: csv
        rows: |
          source,follows_paper,origin_month,horizon_months,target,total_pct,roll_down_pct,accrual_pct,cash_pct
          s,true,2020-01-01,3,2y,-1,1.5,1,0.25
    expect:
      format: csv
      rows: |
        target_month,return_pct,roll_down_pct,curve_move_pct,cost_pct,excess_return_pct,carry_pct,roll_pct
        2020-04-01,0.49,-0.75,1.25,0.01,0.615,-0.375,-0.25
