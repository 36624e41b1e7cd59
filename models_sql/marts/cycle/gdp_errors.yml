models:
  - name: gdp_errors
    description: >-
      One equation's error over one span, beside a random series'.
    config:
      meta: {key: [study, equation, period, last_month]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: equation, data_type: varchar, description: "{{ doc('equation') }}"}
      - name: period
        data_type: varchar
        description: "all, learning, test, or before recession for the 20 months up to one."
      - {name: last_month, data_type: date, description: The span's last month.}
      - {name: first_month, data_type: date, description: Its first month.}
      - {name: rmse, data_type: double, description: In standard deviations of detrended GDP.}
      - {name: random_rmse, data_type: double, description: "The mean RMSE of 1,000 standardised uniform series."}
      - {name: random_rmse_sd, data_type: double, description: Their standard deviation.}
      - {name: relative_rmse, data_type: double, description: RMSE over the random series'.}
      - {name: is_real_time, data_type: boolean, description: "{{ doc('is_real_time') }}"}
