models:
  - name: stg_files
    description: >-
      One file in use. Of two from one source, the one that reaches later, or else was loaded later, ranks higher.
      A file loaded with --replace ranks above those loaded before it.
  - name: stg_withdrawn_files
    description: One file that was withdrawn.
  - name: stg_monthly_fits
    description: "One fit in the ledger, without those of the newest close. What reads this is left alone by a new day."
  - name: stg_curve_quotes
    description: One quoted yield in one file.
  - name: stg_series
    description: "One observation of a FRED series, from the highest-ranking file that has it."
  - name: stg_gdp_vintages
    description: One quarter of real GDP in one vintage.
  - name: stg_vintages
    description: The edition in force for one FRED-MD vintage.
    config:
      meta: {key: [vintage_month]}
    data_tests: [well_formed]
  - name: stg_macro_series
    description: "One series of one vintage, under its current name."
    config:
      meta: {key: [vintage_month, series]}
    data_tests: [well_formed]
  - name: stg_macro
    description: One value of one series in one vintage.
  - name: stg_studies
    description: "One study on one source, with the settings that SQL needs."
  - name: stg_bands
    description: How far one forecast's bands reach.
  - name: stg_forecasts
    description: One stored yield forecast.
