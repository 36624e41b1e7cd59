models:
  - name: scenarios
    description: >-
      One loaded scenario, as the last run applied it to the newest paths.
    config:
      meta: {key: [scenario], filled_by: curvehouse load FILE --scenario NAME}
    data_tests:
      - well_formed
    columns:
      - {name: scenario, data_type: varchar, description: The name that it was loaded under.}
      - name: study
        data_type: varchar
        description: The study whose paths were used; NULL if it could not be applied.
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: basis, data_type: varchar, description: "{{ doc('close_basis') }}"}
      - {name: as_of_date, data_type: date, description: "{{ doc('close_as_of_date') }}"}
      - {name: n_pins, data_type: integer, description: How many of its values fall within the paths.}
      - name: n_paths_as_far
        data_type: integer
        description: How many of the 2,000 paths go at least as far in its direction.
      - name: n_paths_as_unusual
        data_type: integer
        description: How many lie as far from the forecast in any direction, over all its pins together.
      - name: remarks
        data_type: varchar
        description: What was pinned, moved or left out, or why it could not be applied.
