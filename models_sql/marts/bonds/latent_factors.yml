models:
  - name: latent_factors
    description: >-
      One month of one filtered latent factor, under the newest posterior, in annual percent.
    config:
      meta: {key: [study, source, model, seed, factor, month]}
    data_tests:
      - well_formed
      - holds:
          name: latent_factors_is_consistent
          arguments:
            condition: >-
              abs(mean_pct - spanned_pct - hidden_pct) < 1e-9
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: model, data_type: varchar, description: "{{ doc('model') }}"}
      - {name: seed, data_type: integer, description: "{{ doc('seed') }}"}
      - {name: factor, data_type: varchar, description: "{{ doc('factor') }}"}
      - {name: month, data_type: date, description: "{{ doc('month') }}"}
      - {name: mean_pct, data_type: double, description: The posterior mean.}
      - {name: lower_pct, data_type: double, description: The 90% credible band's lower end.}
      - {name: upper_pct, data_type: double, description: The 90% credible band's upper end.}
      - {name: spanned_pct, data_type: double, description: Its fit on the three yield portfolios.}
      - {name: hidden_pct, data_type: double, description: The rest.}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
