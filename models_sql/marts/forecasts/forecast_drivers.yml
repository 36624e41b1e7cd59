models:
  - name: forecast_drivers
    description: >-
      One part of the newest month-end combined forecast, and of its revision. The parts add up to the outlook's
      change_bp and revision_bp.
    config:
      meta: {key: [study, source, target, horizon_months, driver]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - name: driver
        data_type: varchar
        description: >-
          priced_in (the move that forwards imply), risk_premium (the part of it that the model does not believe),
          momentum, one of five releases, lower_bound, or market (the target's own move, in revisions only). In a study
          that names members, a member.
      - {name: driver_group, data_type: varchar, description: "The driver, or economy for the five releases."}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: contribution_bp, data_type: double, description: This part of the forecast change.}
      - {name: revision_bp, data_type: double, description: This part of the revision since the month before.}
