models:
  - name: left_out
    description: >-
      One forecast that a study's newest origin lacks, and why. The recession probits have the target `recession`.
    config:
      meta: {key: [study, source, model, horizon_months, target]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: reason, data_type: varchar, description: Why there is none.}

unit_tests:
  - name: a_model_that_drops_out_says_why
    model: left_out
    given:
      - input: ref('stg_monthly_fits')
        format: csv
        rows: |
          study,source,step,model,horizon_months,origin_month,fingerprint
          live,treasury,forecast,plain,1,2026-05-01,1
          live,treasury,forecast,macro,1,2026-05-01,2
          live,treasury,forecast,old,1,2026-04-01,3
          live,treasury,probit,spread,12,2026-05-01,4
          live,treasury,probit,spread_fed_funds,12,2026-04-01,5
      - input: source('results', 'reasons')
        rows: [{fingerprint: 2, reason: no vintage}]
      - input: ref('int_newest_origins')
        rows: [{study: live, source: treasury, origin_month: 2026-05-01}]
      - input: ref('study_targets')
        rows: [{study: live, source: treasury, target: 10y}]
      - input: ref('int_newest_forecasts')
        rows: [{study: live, source: treasury, model: plain, horizon_months: 1, target: 10y}]
      - input: ref('curve_series')
        rows: [{source: treasury, month: 2026-05-01, series: 10y}]
      - input: ref('source_conventions')
        rows: [{source: treasury, has_us_extras: true}]
      - input: ref('stg_studies')
        rows: [{study: live, source: treasury, definition: '{"recession_probability": true}'}]
      - input: ref('stg_series')
        rows: [{series: USREC, observation_date: 2026-03-01}, {series: FEDFUNDS, observation_date: 2026-03-01}]
      - input: ref('cycle_months')
        rows: [{month: 2026-05-01, bill_spread_pct: 0.7}]
    expect:
      rows:
        - {model: macro, target: 10y, reason: no vintage}
        - {model: old, target: 10y, reason: the model has not been run for this origin}
        - model: spread_fed_funds
          target: recession
          reason: it needs FEDFUNDS for 2026-04, and the series is loaded to 2026-03
