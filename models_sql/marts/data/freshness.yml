models:
  - name: freshness
    description: >-
      One loaded source.
    config:
      meta: {key: [source]}
    data_tests:
      - well_formed
    columns:
      - {name: source, data_type: varchar, description: "A curve's name, or fred, fred_md or real_time_gdp."}
      - {name: n_files, data_type: bigint, description: Files in use.}
      - {name: last_date, data_type: date, description: The last date with a value.}
      - name: newest_month
        data_type: date
        description: "A curve's newest complete month, or FRED-MD's newest vintage."
      - {name: loaded_at, data_type: timestamp, description: "{{ doc('loaded_at') }}"}
      - {name: is_simulated, data_type: boolean, description: "{{ doc('is_simulated') }}"}
