sources:
  - name: ops
    description: Runs and loaded files. The columns of every source table are in the store's schema folder.
    tables: [{name: warehouse}, {name: runs}, {name: files}]
  - name: raw
    description: Every value ever loaded.
    tables:
      - name: curve_quotes
      - name: series
      - name: gdp_vintages
      - name: macro_editions
      - name: macro_codes
      - name: macro_values
  - name: results
    description: The ledger of fits, their outputs by fingerprint, and the forecasts as issued.
    tables:
      - name: studies
      - name: fits
      - name: issued_forecasts
      - name: reasons
      - name: curve_fits
      - name: forecasts
      - name: importances
      - name: validation_errors
      - name: weights
      - name: bands
      - name: confidence_sets
      - name: macro_tuning
      - name: macro_forecasts
      - name: bond_sampler
      - name: bond_returns
      - name: term_premia
      - name: latent_factors
      - name: latent_regressions
      - name: recession_probabilities
      - name: gdp_regressions
      - name: gdp_paths
      - name: gdp_errors
      - name: gdp_leads
      - name: gdp_signals
      - name: daily_learning
      - name: daily_actions
