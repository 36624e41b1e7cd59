unit_tests:
  - name: a_later_date_beats_a_higher_ranking_file
    description: >-
      File 3 ranks highest through a stray row. It wins on the day that both quote, and hides no later quote.
      Of two files of month ends, the newer one's Friday replaces the older one's Sunday.
    model: daily_quotes
    given:
      - input: ref('stg_curve_quotes')
        format: csv
        rows: |
          source,quote_date,maturity_months,yield_pct,release_rank
          treasury,2026-06-24,120,4.1,2
          treasury,2026-06-30,120,4.2,2
          treasury,2026-06-24,120,4.3,3
          treasury,2026-07-25,120,4.4,3
          mine,2026-05-31,120,4.5,4
          mine,2026-05-29,120,4.6,5
      - input: ref('market_months')
        format: csv
        rows: |
          source,month,last_market_day
          treasury,2026-06-01,2026-06-30
          treasury,2026-07-01,2026-07-31
          mine,2026-05-01,2026-05-29
    expect:
      format: csv
      rows: |
        source,quote_date,yield_pct
        treasury,2026-06-24,4.3
        treasury,2026-06-30,4.2
        treasury,2026-07-25,4.4
        mine,2026-05-29,4.6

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
