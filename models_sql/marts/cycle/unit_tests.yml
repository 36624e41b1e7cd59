unit_tests:
  - name: a_signal_is_falling_only_on_a_negative_change
    model: gdp_signals
    given:
      - input: ref('stg_monthly_fits')
        format: csv
        rows: |
          fingerprint,origin_month
          1,2000-01-01
          2,2000-02-01
      - input: source('results', 'gdp_signals')
        format: csv
        rows: |
          fingerprint,equation,smoothed_value,change
          1,a,1,-0.5
          1,b,-1,0
          2,a,-2,0.5
    expect:
      format: csv
      rows: |
        origin_month,equation,smoothed_value,is_falling
        2000-01-01,a,1,true
        2000-01-01,b,-1,false
        2000-02-01,a,-2,false

  # Equation a warns in 2000-03, in vain in 2005-03, and in 2009-03, too lately to judge. Equation b never warns.
  - name: a_warning_is_the_third_fall_and_is_false_only_two_years_on
    model: gdp_warnings
    given:
      - input: ref('gdp_paths')
        format: csv
        rows: |
          study,series,month,is_peak
          s,gdp,1998-06-01,true
          s,gdp,2000-06-01,true
          s,gdp,2000-09-01,false
          s,a,1999-01-01,true
          s,a,2000-01-01,true
      - input: ref('gdp_regressions')
        rows: [{study: s, equation: a}, {study: s, equation: b}]
      - input: ref('recessions')
        rows: [{recession_month: 2001-03-01}]
      - input: ref('gdp_signals')
        format: csv
        rows: |
          study,equation,origin_month,is_falling
          s,a,2000-01-01,true
          s,a,2000-02-01,true
          s,a,2000-03-01,true
          s,a,2000-04-01,true
          s,a,2000-05-01,false
          s,a,2005-01-01,true
          s,a,2005-02-01,true
          s,a,2005-03-01,true
          s,a,2005-04-01,false
          s,a,2009-01-01,true
          s,a,2009-02-01,true
          s,a,2009-03-01,true
          s,b,2000-01-01,true
          s,b,2000-02-01,true
          s,b,2000-03-01,false
    expect:
      format: csv
      rows: |
        equation,gdp_peak_month,in_sample_lead_months,warning_month,real_time_lead_months,n_warnings,n_false_warnings
        a,2000-06-01,5,2000-03-01,3,3,1
        b,2000-06-01,,,,0,0

  # Skills of 0.5, 0.25 and 0 have a standard deviation of 0.25, and leads of 4, 2 and 0 one of 2.
  - name: robustness_is_skill_times_lead_each_over_its_standard_deviation
    model: gdp_robustness
    given:
      - input: ref('gdp_errors')
        format: csv
        rows: |
          study,equation,period,last_month,relative_rmse
          s,a,before recession,2001-03-01,0.5
          s,b,before recession,2001-03-01,0.75
          s,b,before recession,2007-12-01,1.5
          s,b,test,2001-03-01,0.1
      - input: ref('gdp_warnings')
        format: csv
        rows: |
          study,equation,recession_month,in_sample_lead_months
          s,a,2001-03-01,4
          s,b,2001-03-01,2
          s,b,2007-12-01,-3
    expect:
      rows: [{equation: a, robustness: 4}, {equation: b, robustness: 0.5}]
