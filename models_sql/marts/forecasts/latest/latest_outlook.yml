models:
  - name: latest_outlook
    description: >-
      One forecast from the latest trusted close, for a month end up to 24 months on, with the record of such
      forecasts in the same basis.
    config:
      meta: {key: [study, source, basis, target, target_month]}
    data_tests:
      - well_formed
      - holds:
          name: latest_outlook_adds_up
          arguments:
            condition: >-
              lower_95_pct <= lower_80_pct and lower_80_pct <= lower_50_pct and lower_50_pct <= forecast_pct
              and forecast_pct <= upper_50_pct and upper_50_pct <= upper_80_pct and upper_80_pct <= upper_95_pct
              and abs(risk_premium_bp + momentum_bp + economy_bp + lower_bound_bp - gap_to_forward_bp) < 1e-6
              and abs(
              market_move_bp + momentum_revision_bp + economy_revision_bp + pricing_revision_bp - revision_bp
              ) < 1e-6
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: basis, data_type: varchar, description: "{{ doc('close_basis') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - {name: as_of_date, data_type: date, description: "{{ doc('close_as_of_date') }}"}
      - name: is_month_end
        data_type: boolean
        description: "True where that close ends its month. Otherwise the forecast is provisional."
      - {name: horizon_months, data_type: integer, description: "{{ doc('close_horizon_months') }}"}
      - {name: latest_pct, data_type: double, description: "{{ doc('close_latest_pct') }}"}
      - {name: forecast_pct, data_type: double, description: "{{ doc('forecast_pct') }}"}
      - {name: forward_pct, data_type: double, description: "{{ doc('close_forward_pct') }}"}
      - {name: lower_50_pct, data_type: double, description: "{{ doc('lower_50_pct') }}"}
      - {name: upper_50_pct, data_type: double, description: "{{ doc('upper_50_pct') }}"}
      - {name: lower_80_pct, data_type: double, description: "{{ doc('lower_80_pct') }}"}
      - {name: upper_80_pct, data_type: double, description: "{{ doc('upper_80_pct') }}"}
      - {name: lower_95_pct, data_type: double, description: "{{ doc('lower_95_pct') }}"}
      - {name: upper_95_pct, data_type: double, description: "{{ doc('upper_95_pct') }}"}
      - {name: change_bp, data_type: double, description: "The forecast less the latest value."}
      - name: gap_to_forward_bp
        data_type: double
        description: "The forecast less the forward: the sum of the next four columns."
      - name: risk_premium_bp
        data_type: double
        description: "The part of the forward's move that the model does not believe, with its sign reversed."
      - {name: momentum_bp, data_type: double, description: "What the last month's change adds."}
      - {name: economy_bp, data_type: double, description: "What US activity adds."}
      - {name: lower_bound_bp, data_type: double, description: "What is added to keep a fall short of the lower bound."}
      - {name: month_end_date, data_type: date, description: "The last month-end close before as_of_date."}
      - name: month_end_forecast_pct
        data_type: double
        description: "The forecast from that month end for the same target month; NULL beyond its 24 months."
      - name: revision_bp
        data_type: double
        description: "The change since that month-end forecast: the sum of the next four columns."
      - {name: market_move_bp, data_type: double, description: "The target's own move since that month end."}
      - {name: momentum_revision_bp, data_type: double, description: "The change in what momentum adds."}
      - {name: economy_revision_bp, data_type: double, description: "The change in what the economy adds."}
      - name: pricing_revision_bp
        data_type: double
        description: "The change in the move that is priced, net of the risk premium and the lower bound."
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: first_origin_month, data_type: date, description: "{{ doc('close_first_origin_month') }}"}
      - {name: relative_rmse, data_type: double, description: "{{ doc('close_relative_rmse') }}"}
      - {name: dm_p_value, data_type: double, description: "{{ doc('dm_p_value') }}"}
      - {name: relative_rmse_to_forward, data_type: double, description: "{{ doc('close_relative_rmse_to_forward') }}"}
      - {name: forward_p_value, data_type: double, description: "{{ doc('close_forward_p_value') }}"}
      - {name: coverage_80, data_type: double, description: "{{ doc('close_coverage_80') }}"}
      - {name: macro_vintage_month, data_type: date, description: "{{ doc('macro_vintage_month') }}"}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
      - {name: is_stale, data_type: boolean, description: "{{ doc('is_stale') }}"}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}
      - name: sort_order
        data_type: integer
        description: "Orders the targets by maturity, with slopes and butterflies last."
