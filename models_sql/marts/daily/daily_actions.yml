models:
  - name: daily_actions
    description: >-
      One trained network's call on one test day, or on the span's last day.
    config:
      meta: {key: [study, sampling, seed, day]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: sampling, data_type: varchar, description: "{{ doc('sampling') }}"}
      - {name: seed, data_type: integer, description: "{{ doc('seed') }}"}
      - {name: day, data_type: date, description: The day at whose close the call is made.}
      - {name: action, data_type: varchar, description: "up, down or neutral."}
      - {name: next_change_pct, data_type: double, description: The 10-year yield's change to the next day.}
      - {name: outcome_pct, data_type: double, description: The call's direction times that change.}
      - {name: is_next_call, data_type: boolean, description: "True on the span's last day, which is not scored."}
      - {name: is_stale, data_type: boolean, description: "{{ doc('is_stale') }}"}
