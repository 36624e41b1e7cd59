models:
  - name: chance_accuracy
    description: >-
      The record of one zero target's probabilities from past month ends, for falls and rises of more than 25, 50 and
      100 bp.
    config:
      meta: {key: [study, source, target, timing, horizon_months]}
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
      - {name: first_origin_month, data_type: date, description: The month of the first forecast scored.}
      - {name: n_origins, data_type: bigint, description: How many month ends are counted.}
      - name: n_forecasts
        data_type: bigint
        description: How many probabilities are counted, six from each.
      - name: brier_score
        data_type: double
        description: The mean squared gap between probability and outcome (0 or 1).
      - name: no_change_brier_score
        data_type: double
        description: The same for the same draws centred on no change.
      - {name: relative_brier_score, data_type: double, description: The first over the second. Above 1 is a loss.}
