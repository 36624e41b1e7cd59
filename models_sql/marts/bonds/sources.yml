sources:
  - name: results
    tables:
      - name: bond_sampler
      - name: bond_returns
      - name: latent_factors
      - name: latent_regressions
