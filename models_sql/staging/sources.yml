sources:
  - name: ops
    description: Runs and loaded files. The columns of every source table are in the store's schema folder.
    tables: [{name: warehouse}, {name: runs}, {name: files}, {name: own_targets}]
  - name: raw
    description: Every value ever loaded.
    tables:
      - name: curve_quotes
      - name: series
      - name: indicators
      - name: gdp_vintages
      - name: macro_editions
      - name: macro_codes
      - name: macro_values
  - name: results
    description: >-
      The ledger of fits, their outputs by fingerprint, and the forecasts as issued. Other kinds
      of study list their outputs beside their marts.
    tables:
      - name: studies
      - name: fits
      - name: file_sets
      - name: issued_forecasts
      - name: reasons
      - name: curve_fits
      - name: forecasts
      - name: importances
      - name: validation_errors
      - name: split_rules
      - name: weights
      - name: drivers
      - name: bands
      - name: term_premia
      - name: term_premium_history
      - name: confidence_sets
