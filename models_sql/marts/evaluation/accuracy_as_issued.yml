models:
  - name: accuracy_as_issued
    description: >-
      One model's track record on its forecasts as first published, with backfilled ones apart. Those from a
      withdrawn file or a corrected quote are flagged, and count only in the columns that say so.
    config:
      meta: {key: [study, source, model, horizon_months, target, is_backfill]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: is_backfill, data_type: boolean, description: "{{ doc('is_backfill') }}"}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: rmse_pct, data_type: double, description: "{{ doc('rmse_pct') }}"}
      - {name: random_walk_rmse_pct, data_type: double, description: "{{ doc('random_walk_rmse_pct') }}"}
      - {name: relative_rmse, data_type: double, description: "{{ doc('relative_rmse') }}"}
      - {name: n_flagged_forecasts, data_type: bigint, description: Flagged forecasts with an outcome.}
      - {name: flagged_rmse_pct, data_type: double, description: Their root mean squared error.}
      - {name: flagged_random_walk_rmse_pct, data_type: double, description: The random walk's on the same dates.}
      - {name: flagged_relative_rmse, data_type: double, description: The first over the second.}

unit_tests:
  - name: flagged_forecasts_are_scored_apart
    model: accuracy_as_issued
    given:
      - input: ref('forecasts_as_issued')
        format: csv
        rows: |
          study,source,model,origin_month,origin_pct,forecast_pct,actual_pct,is_from_withdrawn_file,is_from_corrected_quote
          live,treasury,a,2025-12-01,4,9,5,false,false
          live,treasury,a,2026-01-01,4,4.5,5,false,false
          live,treasury,a,2026-02-01,4,7,5,true,false
          live,treasury,a,2026-03-01,4,3,5,false,true
          live,treasury,a,2026-04-01,4,4,,false,false
          live,treasury,b,2026-03-01,4,2,5,false,true
      - input: ref('stg_studies')
        rows: [{study: live, source: treasury, first_scored_month: 2026-01-01}]
    expect:
      format: csv
      rows: |
        model,n_forecasts,relative_rmse,n_flagged_forecasts,flagged_relative_rmse
        a,1,0.5,2,2
        b,0,,1,3
