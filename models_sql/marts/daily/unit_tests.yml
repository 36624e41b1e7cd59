unit_tests:
  - name: a_samplers_gap_to_uniform_is_taken_day_by_day
    model: daily_direction_summary
    given:
      - input: ref('daily_actions')
        format: csv
        rows: |
          study,sampling,day,outcome_pct
          s,uniform,2020-01-02,1
          s,uniform,2020-01-03,-1
          s,recent,2020-01-02,1.5
          s,recent,2020-01-03,-0.5
      - input: ref('daily_features')
        rows: []
    expect:
      format: csv
      rows: |
        strategy,n_days,mean_outcome_pct,differs_from_zero
        uniform,2,0,false
        recent,2,0.5,false
        recent less uniform,2,0.5,true
