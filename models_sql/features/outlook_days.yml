models:
  - name: outlook_days
    description: >-
      One trusted day that an outlook may start from. Its role is month_end; mid_month, for the last day from the 10th
      to the 15th of a complete month; or latest, for the newest day where that closes no month.
    config:
      meta: {key: [source, quote_date]}
    data_tests:
      - well_formed
