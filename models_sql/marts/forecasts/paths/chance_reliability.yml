models:
  - name: chance_reliability
    description: >-
      How often the events of chance_accuracy came, for one range of probabilities. One above a half is counted as the
      probability of the opposite.
    config:
      meta: {key: [study, source, target, timing, horizon_months, lowest_probability]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - name: timing
        data_type: varchar
        description: at for that month end alone, or by for any month end up to it.
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: lowest_probability, data_type: double, description: Where the range starts.}
      - {name: highest_probability, data_type: double, description: Where it ends.}
      - {name: n_forecasts, data_type: bigint, description: How many probabilities fell in it.}
      - {name: mean_probability, data_type: double, description: Their mean.}
      - {name: frequency, data_type: double, description: The share of their events that came.}
