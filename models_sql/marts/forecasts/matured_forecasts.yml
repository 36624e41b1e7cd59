models:
  - name: matured_forecasts
    description: >-
      One issued forecast whose target month is the study's newest origin.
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
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - {name: forecast_pct, data_type: double, description: "{{ doc('forecast_pct') }}"}
      - {name: actual_pct, data_type: double, description: "{{ doc('actual_pct') }}"}
      - {name: error_bp, data_type: double, description: The outcome less the forecast.}
      - {name: random_walk_error_bp, data_type: double, description: The outcome less the origin's value.}
      - {name: is_inside_80_band, data_type: boolean, description: Whether the outcome fell in the 80% band as issued.}
      - {name: is_backfill, data_type: boolean, description: "{{ doc('is_backfill') }}"}
      - {name: is_from_withdrawn_file, data_type: boolean, description: "{{ doc('is_from_withdrawn_file') }}"}
      - {name: is_from_corrected_quote, data_type: boolean, description: "{{ doc('is_from_corrected_quote') }}"}

unit_tests:
  - name: only_forecasts_of_the_newest_origin_have_just_matured
    model: matured_forecasts
    given:
      - input: ref('forecasts_as_issued')
        format: csv
        rows: |
          study,source,target_month,origin_pct,forecast_pct,actual_pct,lower_80_pct,upper_80_pct,is_from_corrected_quote
          live,treasury,2026-04-01,4,4,4,3,5,false
          live,treasury,2026-05-01,4,4.25,5,3.75,4.75,true
          live,treasury,2026-06-01,4,4,,3,5,false
      - input: ref('int_newest_origins')
        rows: [{study: live, source: treasury, origin_month: 2026-05-01}]
    expect:
      rows: [{error_bp: 75, random_walk_error_bp: 100, is_inside_80_band: false, is_from_corrected_quote: true}]
