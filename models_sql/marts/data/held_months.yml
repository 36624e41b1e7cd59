models:
  - name: held_months
    description: >-
      One month that has ended, but whose close is incomplete or implausible. No model sees it until a file
      corrects it or `curvehouse accept` vouches for it.
    config:
      meta: {key: [source, month]}
    data_tests:
      - well_formed
      - holds:
          name: a_held_month_has_a_reason_and_no_yields
          arguments:
            condition: >-
              coalesce(reason, '') != '' and (source, month) not in (select (source, month) from {{ ref('curve_ends') }})
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: month, data_type: date, description: "{{ doc('month') }}"}
      - {name: quote_date, data_type: date, description: The day that would close it.}
      - {name: reason, data_type: varchar, description: "What is doubted, naming the quote."}
