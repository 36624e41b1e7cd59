models:
  - name: portfolios
    description: >-
      One loaded portfolio at the latest close. Where longs and shorts nearly cancel, only the figures in money are filled.
    config:
      meta: {key: [portfolio], filled_by: curvehouse load FILE --portfolio NAME}
    data_tests:
      - well_formed
    columns:
      - {name: portfolio, data_type: varchar, description: "The name given to `load --portfolio`."}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: file_id, data_type: integer, description: "The file that holds the portfolio, in `files`."}
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: as_of_date, data_type: date, description: "The close whose curve gives the prices."}
      - {name: settlement_date, data_type: date, description: "The day on which a trade at that close settles, and to which interest accrues."}
      - {name: n_priced, data_type: bigint, description: "The holdings that these figures cover."}
      - {name: n_unpriced, data_type: bigint, description: "The holdings that they leave out."}
      - {name: market_value, data_type: double, description: "With accrued interest; negative for a short position."}
      - {name: yield_pct, data_type: double, description: "Yield to maturity; for a portfolio, the mean by market value."}
      - {name: modified_duration, data_type: double, description: "In years, in each bond's own yield."}
      - {name: convexity, data_type: double, description: "In years squared, in each bond's own yield."}
      - {name: effective_duration, data_type: double, description: "In years, for a parallel shift of the zero curve: the sum of the key-rate durations."}
      - {name: dv01, data_type: double, description: "The loss in money if zero yields rise by 1 bp."}
