models:
  - name: policy_path
    description: >-
      The federal funds rate at one month end, as priced, forecast and surveyed at the latest close. For Treasury
      yields only.
    config:
      meta: {key: [study, source, target_month]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - {name: as_of_date, data_type: date, description: "{{ doc('close_as_of_date') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('close_horizon_months') }}"}
      - {name: funds_pct, data_type: double, description: "{{ doc('close_funds_pct') }}"}
      - {name: priced_pct, data_type: double, description: "{{ doc('close_priced_pct') }}"}
      - {name: priced_moves, data_type: double, description: "priced_pct less funds_pct, in moves of 25 bp."}
      - name: priced_relative_rmse
        data_type: double
        description: "The past error of priced_pct at this horizon, over that of no change. Above 1 is a loss."
      - {name: forecast_pct, data_type: double, description: "The funds rate that the model's 3-month forecasts imply."}
      - {name: forecast_moves, data_type: double, description: "forecast_pct less funds_pct, in moves of 25 bp."}
      - name: forecast_relative_rmse
        data_type: double
        description: "The past error of forecast_pct at this horizon, over that of no change. Above 1 is a loss."
      - {name: survey_pct, data_type: double, description: "{{ doc('close_survey_pct') }}"}
      - {name: survey_moves, data_type: double, description: "survey_pct less funds_pct, in moves of 25 bp."}
      - name: survey_relative_rmse
        data_type: double
        description: "The past error of survey_pct at this horizon, over that of no change. Above 1 is a loss."
      - name: forecast_relative_rmse_to_priced
        data_type: double
        description: "The past error of forecast_pct at this horizon, over that of priced_pct."
      - {name: survey_quarter, data_type: date, description: "{{ doc('close_survey_quarter') }}"}
      - {name: gap_bp, data_type: double, description: "What was added to 3-month yields to make them funds rates."}
      - {name: is_stale, data_type: boolean, description: "{{ doc('is_stale') }}"}
