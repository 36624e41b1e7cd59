models:
  - name: daily_learning_curves
    description: >-
      One pass of one training run.
    config:
      meta: {key: [study, sampling, seed, pass_number]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: sampling, data_type: varchar, description: "{{ doc('sampling') }}"}
      - {name: seed, data_type: integer, description: "{{ doc('seed') }}"}
      - {name: pass_number, data_type: integer, description: From 1.}
      - {name: training_loss, data_type: double, description: Mean squared error on the batches drawn.}
      - name: training_outcome_pct
        data_type: double
        description: The mean outcome of the actions taken while training.
      - {name: test_outcome_pct, data_type: double, description: The mean outcome on the test days after this pass.}
