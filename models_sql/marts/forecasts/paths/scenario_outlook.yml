models:
  - name: scenario_outlook
    description: >-
      One target at one month end under a loaded scenario. It is a conditional forecast, and not a causal effect.
    config:
      meta: {key: [scenario, target, target_month], filled_by: curvehouse load FILE --scenario NAME}
    data_tests:
      - well_formed
    columns:
      - {name: scenario, data_type: varchar, description: The name that it was loaded under.}
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: basis, data_type: varchar, description: "{{ doc('close_basis') }}"}
      - {name: as_of_date, data_type: date, description: "{{ doc('close_as_of_date') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - {name: latest_pct, data_type: double, description: "{{ doc('close_latest_pct') }}"}
      - {name: baseline_pct, data_type: double, description: The forecast without the scenario.}
      - {name: scenario_pct, data_type: double, description: The forecast under it.}
      - name: lower_80_pct
        data_type: double
        description: The 80% band's lower end, under the scenario.
      - {name: upper_80_pct, data_type: double, description: "{{ doc('upper_80_pct') }}"}
