unit_tests:
  - name: each_rule_has_its_error_and_the_stored_choice_is_marked
    model: forest_tuning
    given:
      - input: ref('stg_monthly_fits')
        format: csv
        rows: |
          study,source,model,horizon_months,fingerprint,origin_month
          a,s,m,1,1,2010-01-01
          a,s,m,1,2,2010-02-01
          a,s,m,1,3,2010-02-01
      - input: source('results', 'split_rules')
        format: csv
        rows: |
          fingerprint,response,split_rule
          3,2y,root
          3,10y,third
      - input: source('results', 'validation_errors')
        format: csv
        rows: |
          fingerprint,response,split_rule,columns_per_split,error
          1,2y,root,3,1
          2,2y,root,4,-7
          1,2y,third,9,5
          2,2y,third,9,5
          1,10y,root,3,2
          1,10y,third,9,-1
    expect:
      format: csv
      rows: |
        response,split_rule,columns_per_split,n_forecasts,rmse_pct,is_chosen
        2y,root,4,2,5,true
        2y,third,9,2,5,false
        10y,root,3,1,2,false
        10y,third,9,1,1,true

  - name: a_swarm_model_meets_only_its_twin_with_fixed_decays
    model: pso_vs_fixed
    given:
      - &pairs
        input: ref('model_comparisons')
        format: csv
        rows: |
          model,benchmark,relative_rmse
          dnss_ar_pso,dnss_ar,0.5
          dnss_ar,dnss_ar_pso,2
          dnss_rf_pso_x,dnss_rf_x,0.75
          dnss_rf_pso_x,dnss_rf,1
          dnss_rf_pso_x,direct_rf_x,1.25
          dnss_rf_pso_x,direct_rf,1
          dns_ar,direct_rf,1.5
          dns_shifting,direct_rf,1
    expect:
      format: csv
      rows: |
        model,benchmark,relative_rmse
        dnss_ar_pso,dnss_ar,0.5
        dnss_rf_pso_x,dnss_rf_x,0.75

  - name: a_factor_model_meets_the_direct_forest_with_the_same_data
    model: factor_vs_direct
    given: [*pairs]
    expect:
      format: csv
      rows: |
        model,benchmark,relative_rmse
        dnss_rf_pso_x,direct_rf_x,1.25
        dns_ar,direct_rf,1.5
