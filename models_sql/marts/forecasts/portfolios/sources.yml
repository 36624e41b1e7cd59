sources:
  - name: holdings
    schema: raw
    description: The holdings that the user loaded.
    tables: [{name: holdings}]
  - name: valuations
    schema: results
    description: The newest valuation of each portfolio. Line 0 is its total.
    tables: [{name: portfolio_prices}, {name: portfolio_key_rates}, {name: portfolio_returns}]
