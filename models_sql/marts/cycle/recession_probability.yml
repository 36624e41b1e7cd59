models:
  - name: recession_probability
    description: >-
      One probit's probability that the month a year ahead is in recession.
    config:
      meta: {key: [study, model, origin_month]}
    data_tests:
      - well_formed
      - holds:
          name: recession_probability_is_consistent
          arguments:
            condition: >-
              probability between 0 and 1
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: model, data_type: varchar, description: "spread, spread_fed_funds, or the in-sample spread_full_sample."}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - {name: probability, data_type: double, description: From 0 to 1.}
      - {name: base_rate, data_type: double, description: The share of recession months that the probit was trained on.}
      - name: spread_pct
        data_type: double
        description: The month's average 10-year yield less the bond-equivalent 3-month bill rate.
      - name: is_recession
        data_type: boolean
        description: The outcome as the NBER now dates it; the last two years can still change.
      - {name: is_scored, data_type: boolean, description: "Whether the origin counts in the record: from 1987 on."}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
      - {name: is_stale, data_type: boolean, description: "{{ doc('is_stale') }}"}
