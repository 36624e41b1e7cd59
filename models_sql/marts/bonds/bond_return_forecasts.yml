models:
  - name: bond_return_forecasts
    description: >-
      One predictive distribution of a bond's log return over the bill.
    config:
      meta: {key: [study, source, model, seed, origin_month, maturity_months, horizon_months]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: seed, data_type: integer, description: "{{ doc('seed') }}"}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: maturity_months, data_type: integer, description: "{{ doc('maturity_months') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - {name: forecast_pct, data_type: double, description: "Its mean, not annualised."}
      - {name: sd_pct, data_type: double, description: Its standard deviation.}
      - {name: lower_pct, data_type: double, description: The 90% credible band's lower end.}
      - {name: upper_pct, data_type: double, description: The 90% credible band's upper end.}
      - name: historical_mean_pct
        data_type: double
        description: "The benchmark: the mean of the returns realised by the origin."
      - name: actual_pct
        data_type: double
        description: "The realised log excess return over the horizon, not annualised."
      - {name: is_scored, data_type: boolean, description: "{{ doc('is_scored') }}"}
      - {name: is_stale, data_type: boolean, description: "{{ doc('is_stale') }}"}
