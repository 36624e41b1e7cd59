models:
  - name: series_legs
    description: "One leg of a yield, slope or butterfly (of the kind curvature) that is built in, or that a study has named."
  - name: study_targets
    description: One target that a study forecasts on one source.
  - name: indicators
    description: "One value of a survey, a policy rate or a user's series, or one revision of it, with its day of publication."
  - name: file_spans
    description: "One file in use, with the first and last day for which it supplies one series or one source's month ends."
  - name: closing_quotes
    description: One tenor quoted on a month's last quoted day.
  - name: month_end_quotes
    description: "The same, for complete months."
  - name: newest_quotes
    description: One tenor quoted on a source's newest trusted day.
  - name: newest_curves
    description: One zero yield on that day.
  - name: zero_curves
    description: "One zero yield at the end of a complete month, as bootstrapped. Read it through zero_yields."
    config:
      meta: {key: [source, month, maturity_months]}
    data_tests: [well_formed]
  - name: zero_yields
    description: One zero yield at the end of a complete month.
  - name: curve_series
    description: "One yield, slope or curvature at a month's end."
    config:
      meta: {key: [source, month, series]}
    data_tests: [well_formed]
  - name: curve_lags
    description: One such series with its last five months.
  - name: horizons
    description: One horizon that a study may ask for.
  - name: curve_targets
    description: One series' change over one horizon.
  - name: curve_ends
    description: The shortest and longest maturity of one month's curve.
  - name: log_prices
    description: "One zero-coupon bond's log price. Yields are flat before the shortest maturity, and forwards past the longest."
  - name: curve_forwards
    description: The value that one month's curve implies for one target at one horizon.
  - name: excess_returns
    description: "One bond's log return over the bill, for one horizon."
  - name: macro_transformed
    description: "One value under the publisher's code, within its vintage."
  - name: macro_lags
    description: "One series three to five months back, with gaps and the ragged edge filled within its vintage."
  - name: macro_marx
    description: "One series' lags 0 to 12 and moving averages over 1 to 12 months, within its vintage."
  - name: macro_groups
    description: One FRED-MD series' group.
  - name: macro_levels
    description: "One macro target's log level, or the unemployment rate."
  - name: macro_targets
    description: "One macro target's average monthly change over one horizon, within one vintage."
  - name: macro_first_releases
    description: "The same, from the first vintage that holds its last month."
  - name: daily_rates
    description: One day's par yields and bill rate.
    config:
      meta: {key: [day]}
    data_tests: [well_formed]
  - name: daily_features
    description: "One day's six features, and the next day's change in the 10-year yield."
  - name: cycle_months
    description: "One complete month's average spreads, funds rate, sentiment, recession flags and interpolated GDP."
    config:
      meta: {key: [month]}
    data_tests: [well_formed]
  - name: recessions
    description: One NBER peak.
