sources:
  - name: results
    tables:
      - name: bond_sampler
      - name: bond_returns
      - name: term_premia
      - name: latent_factors
      - name: latent_regressions
