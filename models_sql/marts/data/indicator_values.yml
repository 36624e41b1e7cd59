models:
  - name: indicator_values
    description: >-
      One published value of a survey, a policy rate or your own series, or one revision of it.
    config:
      meta: {key: [series, observation_date, known_date]}
    data_tests:
      - well_formed
      - holds:
          name: nothing_is_known_before_its_date
          arguments:
            condition: known_date >= observation_date
    columns:
      - {name: series, data_type: varchar, description: "The name that a forecaster gives in its inputs."}
      - {name: observation_date, data_type: date, description: "Its day, or the first day of its month or quarter."}
      - {name: known_date, data_type: date, description: The day from which forecasts see this value.}
      - {name: value, data_type: double, description: "In the series' own units. Rates are in percent."}
      - {name: is_latest, data_type: boolean, description: True unless it was revised later.}
      - {name: source, data_type: varchar, description: "Its dataset, or the name of your own series."}
      - {name: file_id, data_type: integer, description: "The file that gave it: see files."}
