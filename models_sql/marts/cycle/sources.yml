sources:
  - name: results
    tables:
      - name: recession_probabilities
      - name: gdp_regressions
      - name: gdp_paths
      - name: gdp_errors
      - name: gdp_leads
      - name: gdp_signals
