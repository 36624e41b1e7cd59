models:
  - name: quotes
    description: >-
      One yield as its publisher quoted it, on any day.
    config:
      meta: {key: [source, quote_date, maturity_months]}
    data_tests:
      - well_formed
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: quote_date, data_type: date, description: "The day quoted."}
      - {name: maturity_months, data_type: double, description: "{{ doc('maturity_months') }}"}
      - {name: basis, data_type: varchar, description: "{{ doc('close_basis') }}"}
      - name: compounding
        data_type: varchar
        description: "Of a zero yield: continuous, annual or semiannual. NULL for a par yield."
      - name: yield_pct
        data_type: double
        description: "As quoted, or as given by the formula whose parameters are published."
      - name: is_trusted
        data_type: boolean
        description: "False on a day that is incomplete or implausible, which no forecast uses."
      - {name: file_id, data_type: integer, description: "The file that the quote in force came from; see marts.files."}
