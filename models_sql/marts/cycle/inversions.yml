models:
  - name: inversions
    description: >-
      One unbroken run of months with a negative average spread.
    config:
      meta: {key: [spread, first_month]}
    data_tests:
      - well_formed
    columns:
      - {name: spread, data_type: varchar, description: "10y-2y or 10y-3m."}
      - {name: first_month, data_type: date, description: The run's first month.}
      - {name: last_month, data_type: date, description: Its last month.}
      - {name: n_months, data_type: bigint, description: "{{ doc('n_months') }}"}
      - {name: deepest_pct, data_type: double, description: The lowest monthly average.}
      - {name: recession_month, data_type: date, description: The first NBER peak within three years of its start.}
      - {name: lead_months, data_type: bigint, description: Months from its start to that peak.}

unit_tests:
  - name: runs_break_on_a_positive_month_and_meet_the_next_recession
    model: inversions
    given:
      - input: ref('cycle_months')
        format: csv
        rows: |
          month,spread_pct
          2000-01-01,-0.25
          2000-02-01,-0.5
          2000-03-01,0.1
          2000-04-01,-1
          2010-01-01,-2
      - input: ref('recessions')
        rows: [{recession_month: 2001-03-01}, {recession_month: 2002-03-01}]
    expect:
      format: csv
      rows: |
        first_month,n_months,deepest_pct,lead_months
        2000-01-01,2,-0.5,14
        2000-04-01,1,-1,11
        2010-01-01,1,-2,
