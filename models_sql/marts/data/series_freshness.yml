models:
  - name: series_freshness
    description: >-
      One tenor of a curve, one FRED series, one indicator, or FRED-MD's newest vintage.
    config:
      meta: {key: [source, series]}
    data_tests:
      - well_formed
    columns:
      - {name: source, data_type: varchar, description: "Its source in freshness."}
      - {name: series, data_type: varchar, description: "A tenor such as 10y, a FRED id, an indicator's name, or vintage."}
      - {name: last_date, data_type: date, description: "The last date with a value, or the vintage's month."}
      - name: due_date
        data_type: date
        description: "The date that it should have reached, given the newest yields. Empty for a tenor that has ended."
      - {name: is_lagging, data_type: boolean, description: True where it has not reached that date.}

unit_tests:
  - name: a_series_lags_by_its_own_rhythm
    description: The 2y is a day late, and the 20y has ended. A stray row makes nothing late. GDP is as new as it can be.
    model: series_freshness
    given:
      - input: ref('curve_days')
        rows:
          - {source: treasury, quote_date: 2026-06-23, is_trusted: true, is_stray: false}
          - {source: treasury, quote_date: 2026-06-24, is_trusted: false, is_stray: false}
          - {source: treasury, quote_date: 2026-07-25, is_trusted: false, is_stray: true}
      - input: ref('daily_quotes')
        format: csv
        rows: |
          source,quote_date,maturity_months
          treasury,1986-12-31,240
          treasury,2026-06-23,24
          treasury,2026-06-24,3
          treasury,2026-07-25,3
      - input: ref('stg_series')
        format: csv
        rows: |
          series,observation_date
          FEDFUNDS,2026-02-01
          FEDFUNDS,2026-03-01
          USREC,2026-04-01
          USREC,2026-05-01
          GDPC1,2025-10-01
          GDPC1,2026-01-01
      - input: ref('stg_indicators')
        format: csv
        rows: |
          source,series,observation_date,known_date
          pmi,pmi,2026-02-01,2026-03-03
          pmi,pmi,2026-03-01,2026-04-03
          spf,spf_bill_0,2026-01-01,2026-03-06
          spf,spf_bill_0,2026-04-01,2026-05-15
      - input: ref('stg_vintages')
        rows: [{vintage_month: 2026-03-01}]
    expect:
      format: csv
      rows: |
        series,last_date,is_lagging
        20y,1986-12-31,false
        2y,2026-06-23,true
        3m,2026-06-24,false
        FEDFUNDS,2026-03-01,true
        USREC,2026-05-01,false
        GDPC1,2026-01-01,false
        pmi,2026-03-01,true
        spf_bill_0,2026-04-01,false
        vintage,2026-03-01,true
