models:
  - name: revision_parts
    description: >-
      One part of a combined forecast's revision. The parts add to it. Past origins have them at the study's
      listed horizons.
    config:
      meta: {key: [study, source, origin_month, horizon_months, target, part]}
    data_tests:
      - well_formed
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: origin_month, data_type: date, description: "{{ doc('origin_month') }}"}
      - {name: horizon_months, data_type: integer, description: "{{ doc('horizon_months') }}"}
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: part, data_type: varchar, description: "market for the target's own move, or a driver as in forecast_drivers."}
      - {name: revision_bp, data_type: double, description: This part of the revision.}
