models:
  - name: band_coverage_by_period
    description: >-
      How one model's bands have done, over the origins of one era, beside bands around no change.
    config:
      meta: {key: [study, source, model, horizon_months, target, coverage, period]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: coverage, data_type: double, description: "{{ doc('coverage') }}"}
      - {name: period, data_type: varchar, description: An era such as 2000-2014.}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: actual_coverage, data_type: double, description: The share of outcomes inside the band.}
      - {name: mean_width_pct, data_type: double, description: The band's mean width.}
      - name: interval_score_pct
        data_type: double
        description: Width plus a penalty for misses; lower is better.
      - name: no_change_coverage
        data_type: double
        description: The same for the random walk's bands. Null unless it ran at this horizon from the same origins.
      - {name: relative_interval_score, data_type: double, description: "The score over the random walk's; below 1 is a win."}
