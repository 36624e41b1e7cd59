models:
  - name: forecasts_as_issued
    description: >-
      One forecast as first published. Only its outcome
      and its flags for withdrawn files and corrected quotes can change.
    config:
      meta: {key: [study, source, model, origin_month, horizon_months, target]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - {name: origin_pct, data_type: double, description: "{{ doc('origin_pct') }}"}
      - {name: forecast_pct, data_type: double, description: "{{ doc('forecast_pct') }}"}
      - {name: actual_pct, data_type: double, description: "{{ doc('actual_pct') }}"}
      - {name: lower_50_pct, data_type: double, description: "{{ doc('lower_50_pct') }}"}
      - {name: upper_50_pct, data_type: double, description: "{{ doc('upper_50_pct') }}"}
      - {name: lower_80_pct, data_type: double, description: "{{ doc('lower_80_pct') }}"}
      - {name: upper_80_pct, data_type: double, description: "{{ doc('upper_80_pct') }}"}
      - {name: lower_95_pct, data_type: double, description: "{{ doc('lower_95_pct') }}"}
      - {name: upper_95_pct, data_type: double, description: "{{ doc('upper_95_pct') }}"}
      - {name: macro_vintage_month, data_type: date, description: "{{ doc('macro_vintage_month') }}"}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
      - {name: issued_at, data_type: timestamp, description: "When it was first published, in UTC."}
      - {name: model_version, data_type: varchar, description: "{{ doc('model_version') }}"}
      - {name: is_backfill, data_type: boolean, description: "{{ doc('is_backfill') }}"}
      - name: is_from_withdrawn_file
        data_type: boolean
        description: "{{ doc('is_from_withdrawn_file') }}"
      - {name: run_id, data_type: integer, description: "{{ doc('run_id') }}"}
      - {name: is_from_corrected_quote, data_type: boolean, description: "{{ doc('is_from_corrected_quote') }}"}

unit_tests:
  - name: issued_forecasts_are_flagged_by_the_clock_and_by_what_changed_since
    description: >-
      January's 10y was corrected, which flags its 2y too, but not a model first issued after the correction.
      February was issued in April. March came from a file since withdrawn, and has no close any more.
    model: forecasts_as_issued
    given:
      - input: source('results', 'issued_forecasts')
        format: csv
        rows: |
          source,model,origin_month,horizon_months,target,origin_pct,is_backfill,issued_at,run_id
          treasury,a,2026-01-01,1,10y,4.51,false,2026-02-05,1
          treasury,a,2026-01-01,1,2y,4.0,false,2026-02-05,1
          treasury,b,2026-01-01,1,10y,4.41,false,2026-02-28 23:00:00,2
          treasury,a,2026-02-01,1,10y,4.3,false,2026-04-01,3
          treasury,a,2026-03-01,1,10y,4.2,false,2026-04-05,4
      - input: ref('curve_series')
        format: csv
        rows: |
          source,month,series,value_pct
          treasury,2026-01-01,10y,4.41
          treasury,2026-01-01,2y,4.0
          treasury,2026-02-01,10y,4.3
      - input: ref('stg_withdrawn_files')
        rows: [{file_id: 1, source: treasury, first_date: 2026-01-02, run_id: 4, withdrawn_run_id: 5}]
      - input: source('raw', 'macro_editions')
        rows: []
    expect:
      format: csv
      rows: |
        run_id,target,actual_pct,is_backfill,is_from_withdrawn_file,is_from_corrected_quote
        1,10y,4.3,false,false,true
        1,2y,,false,false,true
        2,10y,4.3,false,false,false
        3,10y,,true,false,false
        4,10y,,false,true,true
