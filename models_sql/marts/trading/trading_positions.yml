models:
  - name: trading_positions
    description: >-
      One position taken at the study's newest origin.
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
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: trade_type, data_type: varchar, description: "{{ doc('trade_type') }}"}
      - {name: position, data_type: double, description: "{{ doc('position') }}"}
      - {name: direction, data_type: varchar, description: "long, short, steepener, flattener, short belly, long belly or flat."}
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
