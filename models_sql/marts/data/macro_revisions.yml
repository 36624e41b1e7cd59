models:
  - name: macro_revisions
    description: >-
      One series' largest revision to its last year, between the two newest FRED-MD vintages.
    config:
      meta: {key: [vintage_month, series]}
    data_tests:
      - well_formed
    columns:
      - {name: vintage_month, data_type: date, description: "{{ doc('vintage_month') }}"}
      - {name: series, data_type: varchar, description: "{{ doc('series') }}"}
      - {name: macro_group, data_type: varchar, description: Its FRED-MD group.}
      - {name: month, data_type: date, description: The month revised.}
      - {name: previous_value, data_type: double, description: The transformed value before.}
      - {name: revised_value, data_type: double, description: The transformed value now.}
      - {name: revision_sd, data_type: double, description: "The revision, in standard deviations of the series."}
