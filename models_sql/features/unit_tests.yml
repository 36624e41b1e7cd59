unit_tests:
  - name: a_month_closes_on_its_last_quoted_day
    description: >-
      The 10-year is not quoted on 28 March and is not carried forward. The newer release wins in February.
      Good Friday makes the 28th the end of March, and mine's March is unfinished.
    model: closing_quotes
    given:
      - input: ref('stg_curve_quotes')
        format: csv
        rows: |
          source,quote_date,maturity_months,yield_pct,release_rank
          treasury,2024-02-29,24,4.1,1
          treasury,2024-02-29,24,4.2,2
          treasury,2024-03-27,120,4.3,2
          treasury,2024-03-28,24,4.4,2
          mine,2024-03-27,24,4.5,3
    expect:
      format: csv
      rows: |
        source,month,maturity_months,yield_pct,is_complete
        treasury,2024-02-01,24,4.2,true
        treasury,2024-03-01,24,4.4,true
        mine,2024-03-01,24,4.5,false

  - name: codes_stay_within_a_vintage_and_never_span_a_gap
    model: macro_transformed
    given:
      - input: ref('stg_macro')
        format: csv
        rows: |
          vintage_month,series,month,value,code
          2020-06-01,second,2020-01-01,1,3
          2020-06-01,second,2020-02-01,3,3
          2020-06-01,second,2020-03-01,8,3
          2020-07-01,second,2020-04-01,9000,3
          2020-06-01,growth,2020-01-01,1,7
          2020-06-01,growth,2020-02-01,2,7
          2020-06-01,growth,2020-03-01,3,7
          2020-06-01,gap,2020-01-01,1,2
          2020-06-01,gap,2020-03-01,2,2
          2020-06-01,log,2020-01-01,0,4
          2020-06-01,log,2020-02-01,1,4
    expect:
      format: csv
      rows: |
        series,month,transformed_value
        second,2020-01-01,
        second,2020-02-01,
        second,2020-03-01,3
        second,2020-04-01,
        growth,2020-01-01,
        growth,2020-02-01,
        growth,2020-03-01,-0.5
        gap,2020-01-01,
        gap,2020-03-01,
        log,2020-01-01,
        log,2020-02-01,0
