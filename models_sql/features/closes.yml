models:
  - name: source_conventions
    description: >-
      One loaded curve, with its market's conventions or its own. `market` and `currency` are empty for a user's curve
      that states neither. `is_markets_own` marks the curve of the market's publisher. `compounding` is that of the
      files: every zero yield in features and marts is continuously compounded.
    config:
      meta: {key: [source]}
    data_tests: [well_formed]
  - name: calendar_months
    description: "One quoted month of one source, and its last market day by QuantLib."
  - name: market_months
    description: One quoted month of one source, with its market's calendar.
  - name: daily_quotes
    description: "One tenor on one day, from the highest-ranking file that quotes it that day."
  - name: quoted_days
    description: "One day on which a source has quotes, and whether the user has accepted those very quotes."
  - name: quoted_tenors
    description: "One tenor of one source, and the last day that any of its files reaches."
  - name: quote_faults
    description: "One missing, implausible or stray quote, and the trusted day that it was compared with."
  - name: quote_doubts
    description: "The same, with its values, its file and its reason in words."
  - name: curve_days
    description: >-
      One day's curve, judged on that day and earlier ones. It is trusted if it is whole, plausible and no stray,
      or if it was accepted. Its quotes are in daily_quotes.
    config:
      meta: {key: [source, quote_date]}
    data_tests: [well_formed]
  - name: month_closes
    description: "One month's closing day. The month is complete, held back, or else unfinished."
