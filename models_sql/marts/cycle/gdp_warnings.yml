models:
  - name: gdp_warnings
    description: >-
      How early one equation turned before one downturn, in sample and in real time.
    config:
      meta: {key: [study, equation, recession_month]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: equation, data_type: varchar, description: "{{ doc('equation') }}"}
      - {name: recession_month, data_type: date, description: The NBER's peak month.}
      - name: gdp_peak_month
        data_type: date
        description: "Smoothed, detrended GDP's last peak in the three years up to the recession."
      - name: in_sample_lead_months
        data_type: bigint
        description: By how much the equation's nearest smoothed peak came first. This sees ahead.
      - name: warning_month
        data_type: date
        description: The first real-time warning (three falls in a row) within two years of that peak.
      - {name: real_time_lead_months, data_type: bigint, description: By how much the warning came before the peak.}
      - {name: n_warnings, data_type: bigint, description: All the equation's real-time warnings.}
      - {name: n_false_warnings, data_type: bigint, description: Those followed by two full years with no recession.}
