models:
  - name: recession_accuracy
    description: >-
      One probit's record over the scored origins of one span.
    config:
      meta: {key: [study, model, period]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: period, data_type: varchar, description: "By origin: all, before 2022, or 2022-2024."}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: n_recession_months, data_type: bigint, description: Outcomes that were recessions.}
      - {name: auc, data_type: double, description: Area under the ROC curve; NULL without both outcomes.}
      - {name: brier_score, data_type: double, description: Mean squared error of the probabilities.}
      - {name: base_rate_brier_score, data_type: double, description: The same for the base rate.}
      - {name: peak_probability, data_type: double, description: The highest probability given.}
      - {name: n_false_alarm_months, data_type: bigint, description: Probabilities above one half with no recession.}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
