models:
  - name: combination_weights
    description: >-
      One member's part in one combined forecast.
    config:
      meta: {key: [study, source, origin_month, horizon_months, target, member]}
    data_tests:
      - well_formed
      - holds:
          name: combination_weights_is_consistent
          arguments:
            condition: >-
              weight between 0 and 1
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: member, data_type: varchar, description: "A member, or random_walk for the weight left over."}
      - name: weight
        data_type: double
        description: "Its weight; NULL for slopes, which are differences of combined yields."
      - name: contribution_bp
        data_type: double
        description: Its weight times its forecast change. These add to the combined change.
