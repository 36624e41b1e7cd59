models:
  - name: paths
    description: >-
      One target at one month end on one of 2,000 equally likely paths of the whole curve from the latest close. Only
      the newest set is kept.
    config:
      meta: {key: [study, source, basis, path_id, target, target_month]}
    columns:
      - {name: study, data_type: varchar, description: "{{ doc('study') }}"}
      - {name: source, data_type: varchar, description: "{{ doc('source') }}"}
      - {name: basis, data_type: varchar, description: "{{ doc('close_basis') }}"}
      - name: path_id
        data_type: integer
        description: The path, from 1. It is the same curve in both bases.
      - {name: target, data_type: varchar, description: "{{ doc('target') }}"}
      - {name: target_month, data_type: date, description: "{{ doc('target_month') }}"}
      - name: yield_pct
        data_type: double
        description: The value, to a tenth of a basis point. A slope is the difference of its legs on that path.
