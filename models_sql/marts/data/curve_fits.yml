models:
  - name: curve_fits
    description: >-
      One month's Nelson-Siegel or Svensson fit to the key maturities.
    config:
      meta: {key: [source, curve_model, month]}
    data_tests:
      - well_formed
      - holds:
          name: curve_fits_is_consistent
          arguments:
            condition: >-
              lambda1 <= 0.4 and coalesce(lambda2 between 0 and lambda1, true) and abs(beta0) <= 100
    columns:
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - name: curve_model
        data_type: varchar
        description: "dns, dnss, dnss_global, dnss_pooled, dnss_pso or dnss_pso_zlb."
      - {name: month, data_type: date, description: "{{ doc('month') }}"}
      - {name: beta0, data_type: double, description: "Level, in percent."}
      - {name: beta1, data_type: double, description: "Slope: the short end less the level."}
      - {name: beta2, data_type: double, description: The first hump.}
      - {name: beta3, data_type: double, description: The second hump; NULL for dns.}
      - {name: lambda1, data_type: double, description: "The first decay, per month."}
      - {name: lambda2, data_type: double, description: The second decay; NULL for dns.}
      - {name: rmse_pct, data_type: double, description: The fitting error over the key maturities.}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
      - {name: is_stale, data_type: boolean, description: "{{ doc('is_stale') }}"}
