unit_tests:
  - name: unemployment_is_shown_as_its_whole_change_from_the_newest_real_time_origin
    model: macro_outlook
    given:
      - input: ref('macro_forecasts')
        format: csv
        rows: |
          study,is_real_time,model,feature_set,target,target_type,horizon_months,origin_month,forecast
          s,true,fm,F,UNRATE,direct,6,2020-01-01,9
          s,true,fm,F,UNRATE,direct,6,2020-02-01,0.25
          s,false,fm,F,UNRATE,direct,6,2020-03-01,9
      - input: ref('macro_accuracy')
        format: csv
        rows: |
          study,is_real_time,model,feature_set,target,target_type,horizon_months,rmse
          s,true,fm,F,UNRATE,direct,6,0.5
          s,false,fm,F,UNRATE,direct,6,9
    expect:
      rows: [{forecast_pct: 1.5, rmse_pct: 3, measure: change in points}]
