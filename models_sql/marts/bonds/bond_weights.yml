models:
  - name: bond_weights
    description: >-
      One investor's holding of one bond, the rest being in the bill.
    config:
      meta: {key: [study, source, model, seed, origin_month, maturity_months, horizon_months, risk_aversion, weight_bounds]}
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
      - {name: risk_aversion, data_type: integer, description: "{{ doc('risk_aversion') }}"}
      - {name: weight_bounds, data_type: varchar, description: "{{ doc('weight_bounds') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - {name: weight, data_type: double, description: The bond's weight under the model.}
      - {name: historical_weight, data_type: double, description: Its weight if past returns are taken as the outcomes.}
      - name: actual_pct
        data_type: double
        description: "The realised log excess return over the horizon, not annualised."
      - {name: wealth, data_type: double, description: What one dollar became.}
      - {name: historical_wealth, data_type: double, description: What it became at the historical weight.}
      - {name: is_scored, data_type: boolean, description: "{{ doc('is_scored') }}"}
