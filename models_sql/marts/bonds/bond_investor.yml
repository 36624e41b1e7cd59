models:
  - name: bond_investor
    description: >-
      What one model was worth to one investor, before trading costs.
    config:
      meta: {key: [study, source, model, seed, period, maturity_months, horizon_months, risk_aversion, weight_bounds, benchmark]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: seed, data_type: integer, description: "{{ doc('seed') }}"}
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - {name: maturity_months, data_type: integer, description: "{{ doc('maturity_months') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: risk_aversion, data_type: integer, description: "{{ doc('risk_aversion') }}"}
      - {name: weight_bounds, data_type: varchar, description: "{{ doc('weight_bounds') }}"}
      - {name: benchmark, data_type: varchar, description: historical_mean or m1.}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: mean_weight, data_type: double, description: The bond's mean weight.}
      - {name: n_ruins, data_type: bigint, description: Trades in which either investor lost everything.}
      - name: certainty_equivalent_pct
        data_type: double
        description: The annualised gain in certainty-equivalent return; NULL after a ruin.
