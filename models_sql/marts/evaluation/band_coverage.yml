models:
  - name: band_coverage
    description: >-
      How one model's bands have done, over the scored origins.
    config:
      meta: {key: [study, source, model, horizon_months, target, coverage]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: coverage, data_type: double, description: "{{ doc('coverage') }}"}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: actual_coverage, data_type: double, description: The share of outcomes inside the band.}
      - {name: mean_width_pct, data_type: double, description: The band's mean width.}
      - name: interval_score_pct
        data_type: double
        description: Width plus a penalty for misses; lower is better.
