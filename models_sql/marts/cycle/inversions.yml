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
