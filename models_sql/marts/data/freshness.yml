models:
  - name: freshness
    description: >-
      One loaded source.
    config:
      meta: {key: [source]}
    data_tests:
      - well_formed
    columns:
      - {name: source, data_type: varchar, description: "The name of a curve, a dataset or your own series, or fred, fred_md or real_time_gdp."}
      - {name: n_files, data_type: bigint, description: Files in use.}
      - {name: last_date, data_type: date, description: The last date with a value in any of its series.}
      - name: newest_month
        data_type: date
        description: "A curve's newest complete month, or FRED-MD's newest vintage."
      - {name: loaded_at, data_type: timestamp, description: "{{ doc('loaded_at') }}"}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}
      - {name: n_lagging_series, data_type: bigint, description: "Its series that lag: see series_freshness."}
      - {name: n_held_months, data_type: bigint, description: "Its months that are held back: see held_months."}

unit_tests:
  - name: freshness_ignores_withdrawn_files_and_counts_what_lags
    model: freshness
    given:
      - input: ref('files')
        rows:
          - {source: treasury, last_date: 2026-06-30, is_withdrawn: false}
          - {source: treasury, last_date: 2026-07-25, is_withdrawn: true}
          - {source: fred_md, last_date: 2026-05-01, vintage_month: 2026-06-01, is_withdrawn: false}
      - input: ref('curve_ends')
        rows: [{source: treasury, month: 2026-04-01}, {source: treasury, month: 2026-05-01}]
      - input: ref('series_freshness')
        rows: [{source: treasury, is_lagging: true}, {source: treasury, is_lagging: false}]
      - input: ref('held_months')
        rows: [{source: treasury}]
      - input: source('ops', 'warehouse')
        rows: [{is_simulated: false}]
    expect:
      format: csv
      rows: |
        source,n_files,last_date,newest_month,n_lagging_series,n_held_months
        treasury,1,2026-06-30,2026-05-01,1,1
        fred_md,1,2026-05-01,2026-06-01,0,0
