models:
  - name: doubtful_quotes
    description: >-
      One quote that is implausible or a stray, or that is missing from a close or from the newest days.
    config:
      meta: {key: [source, quote_date, maturity_months]}
    data_tests:
      - well_formed
      - holds:
          name: only_a_missing_quote_has_no_value
          arguments:
            condition: (fault = 'missing') = (yield_pct is null) and reason is not null
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: quote_date, data_type: date, description: The day quoted.}
      - {name: maturity_months, data_type: double, description: The tenor.}
      - {name: fault, data_type: varchar, description: "missing, implausible or stray."}
      - {name: yield_pct, data_type: double, description: The yield as quoted.}
      - {name: file_id, data_type: integer, description: The file that quotes it.}
      - {name: trusted_date, data_type: date, description: "The last trusted day, with which it was compared."}
      - {name: trusted_pct, data_type: double, description: The same tenor on that day.}
      - {name: is_holding_month, data_type: boolean, description: True where its day is the close of a held month.}
      - {name: reason, data_type: varchar, description: The doubt in words.}
