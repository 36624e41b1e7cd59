models:
  - name: outlook
    description: >-
      One forecast from a study's newest origin, with its bands and track record.
    config:
      meta: {key: [study, source, model, horizon_months, target]}
    data_tests:
      - well_formed
      - holds:
          name: outlook_is_consistent
          arguments:
            condition: >-
              lower_95_pct <= lower_80_pct and lower_80_pct <= lower_50_pct and lower_50_pct <=
              forecast_pct
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - {name: origin_pct, data_type: double, description: "{{ doc('origin_pct') }}"}
      - {name: forecast_pct, data_type: double, description: "{{ doc('forecast_pct') }}"}
      - {name: change_bp, data_type: double, description: The forecast less the origin's value.}
      - {name: lower_50_pct, data_type: double, description: "{{ doc('lower_50_pct') }}"}
      - {name: upper_50_pct, data_type: double, description: "{{ doc('upper_50_pct') }}"}
      - {name: lower_80_pct, data_type: double, description: "{{ doc('lower_80_pct') }}"}
      - {name: upper_80_pct, data_type: double, description: "{{ doc('upper_80_pct') }}"}
      - {name: lower_95_pct, data_type: double, description: "{{ doc('lower_95_pct') }}"}
      - {name: upper_95_pct, data_type: double, description: "{{ doc('upper_95_pct') }}"}
      - {name: forward_pct, data_type: double, description: What the origin's curve priced for the target month.}
      - {name: gap_to_forward_bp, data_type: double, description: The forecast less the forward.}
      - name: par_equivalent_pct
        data_type: double
        description: "The forecast as a par yield with the market's coupon frequency. A bill earns simple interest."
      - {name: revision_bp, data_type: double, description: "{{ doc('revision_bp') }}"}
      - {name: market_move_bp, data_type: double, description: "{{ doc('market_move_bp') }}"}
      - name: latest_close_date
        data_type: date
        description: "The last day quoted, which may lie in an unfinished month."
      - {name: latest_close_pct, data_type: double, description: The target's value on that day.}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: rmse_pct, data_type: double, description: "{{ doc('rmse_pct') }}"}
      - {name: random_walk_rmse_pct, data_type: double, description: "{{ doc('random_walk_rmse_pct') }}"}
      - {name: relative_rmse, data_type: double, description: "{{ doc('relative_rmse') }}"}
      - {name: dm_p_value, data_type: double, description: "{{ doc('dm_p_value') }}"}
      - {name: macro_vintage_month, data_type: date, description: "{{ doc('macro_vintage_month') }}"}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
      - {name: is_stale, data_type: boolean, description: "{{ doc('is_stale') }}"}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}
      - {name: sort_order, data_type: integer, description: "Orders the targets by maturity, with slopes and butterflies last."}
      - {name: forward_rmse_pct, data_type: double, description: "{{ doc('forward_rmse_pct') }}"}
      - {name: relative_rmse_to_forward, data_type: double, description: "{{ doc('relative_rmse_to_forward') }}"}
