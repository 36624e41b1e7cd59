models:
  - name: forest_tuning
    description: >-
      One candidate for m, the number of columns tried at a split, with its validation error.
    config:
      meta: {key: [study, source, model, horizon_months, response, split_rule]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: response, data_type: varchar, description: "{{ doc('response') }}"}
      - {name: split_rule, data_type: varchar, description: "The candidate, as a function of the number of columns P."}
      - {name: columns_per_split, data_type: integer, description: Its value at the last validation origin.}
      - {name: n_forecasts, data_type: bigint, description: "{{ doc('n_forecasts') }}"}
      - {name: rmse_pct, data_type: double, description: "{{ doc('rmse_pct') }}"}
      - {name: is_chosen, data_type: boolean, description: Whether it serves the origins after validation.}
