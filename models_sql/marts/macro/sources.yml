sources:
  - name: results
    tables:
      - name: macro_tuning
      - name: macro_forecasts
