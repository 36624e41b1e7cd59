models:
  - name: portfolio_holdings
    description: >-
      One holding of a loaded portfolio, with its price and risk at the latest close, or the reason why it has none.
    config:
      meta: {key: [portfolio, line], filled_by: curvehouse load FILE --portfolio NAME}
    data_tests:
      - well_formed
      - holds:
          name: a_holding_has_a_price_or_a_reason
          arguments:
            condition: (clean_price is null) != (unpriced_reason is null)
    columns:
      - {name: portfolio, data_type: varchar, description: "The name given to `load --portfolio`."}
      - {name: line, data_type: integer, description: "The holding's line in its file."}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: cusip, data_type: varchar, description: "The CUSIP, ISIN or other identifier in the file."}
      - {name: description, data_type: varchar, description: "The description in the file."}
      - {name: coupon_pct, data_type: double, description: "The yearly coupon."}
      - {name: maturity_date, data_type: date, description: "The day of repayment."}
      - {name: par, data_type: double, description: "The face amount; negative for a short position."}
      - {name: unpriced_reason, data_type: varchar, description: "Why the holding has no figures, and is in no total. Null if it is priced."}
      - {name: as_of_date, data_type: date, description: "The close whose curve gives the prices."}
      - {name: market_value, data_type: double, description: "With accrued interest; negative for a short position."}
      - {name: clean_price, data_type: double, description: "Per 100 of par, from the curve."}
      - {name: accrued, data_type: double, description: "Accrued interest per 100 of par."}
      - {name: yield_pct, data_type: double, description: "Yield to maturity; for a portfolio, the mean by market value."}
      - {name: modified_duration, data_type: double, description: "In years, in each bond's own yield."}
      - {name: convexity, data_type: double, description: "In years squared, in each bond's own yield."}
      - {name: effective_duration, data_type: double, description: "In years, for a parallel shift of the zero curve: the sum of the key-rate durations."}
      - {name: dv01, data_type: double, description: "The loss in money if zero yields rise by 1 bp."}
