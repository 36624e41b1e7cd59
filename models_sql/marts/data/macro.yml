models:
  - name: macro
    description: >-
      One value of one FRED-MD series in one vintage. Computed on demand, so filter it.
    config:
      meta: {key: [vintage_month, series, month]}
    columns:
      - {name: vintage_month, data_type: date, description: "{{ doc('vintage_month') }}"}
      - {name: series, data_type: varchar, description: "{{ doc('series') }}"}
      - {name: month, data_type: date, description: The month observed.}
      - {name: value, data_type: double, description: The level as published. Units can change between vintages.}
      - name: transformed_value
        data_type: double
        description: "The value under the publisher's code, within this vintage."
      - {name: code, data_type: tinyint, description: "The transformation code, 1 to 7."}
      - {name: published_name, data_type: varchar, description: The series' name in this vintage.}
