seeds:
  - name: bond_conventions
    description: >-
      How one market's bonds accrue and settle, in business days. A market that has no row, such as the euro area
      with its many issuers, prices no portfolio.
    config:
      column_types: {market: varchar, day_count: varchar, settlement_days: integer, ex_dividend_days: integer}
