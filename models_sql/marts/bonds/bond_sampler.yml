models:
  - name: bond_sampler
    description: >-
      One monthly update of one model's particles.
    config:
      meta: {key: [study, source, model, seed, origin_month]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: seed, data_type: integer, description: "{{ doc('seed') }}"}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - name: effective_size
        data_type: double
        description: The effective sample size had the month been let in at once; NULL for the warm-up.
      - {name: n_moves, data_type: integer, description: Rounds of resampling and moving.}
      - {name: acceptance_rate, data_type: double, description: The share of proposals accepted; NULL without moves.}
      - name: log_evidence
        data_type: double
        description: The log predictive density of all months since the warm-up.
