models:
  - name: latent_regressions
    description: >-
      One term in a regression of a latent factor on FRED-MD measures.
    config:
      meta: {key: [study, source, model, seed, factor, part, regressors, term]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: seed, data_type: integer, description: "{{ doc('seed') }}"}
      - {name: factor, data_type: varchar, description: "{{ doc('factor') }}"}
      - {name: part, data_type: varchar, description: "factor, spanned or hidden."}
      - {name: regressors, data_type: varchar, description: All the terms of this regression.}
      - {name: term, data_type: varchar, description: The regressor.}
      - {name: coefficient, data_type: double, description: "{{ doc('coefficient') }}"}
      - name: p_value
        data_type: double
        description: "Newey-West, with 12 lags; too small, since the factor is an estimate."
      - {name: adjusted_r2, data_type: double, description: "{{ doc('adjusted_r2') }}"}
