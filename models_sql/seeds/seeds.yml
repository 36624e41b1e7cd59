seeds:
  - name: targets
    description: >-
      One series that every curve model gets as a predictor. Those with is_default are forecast by a study that names
      no targets. A name defines its legs: see series_legs.
    config:
      column_types: {target: varchar, sort_order: integer, is_default: boolean}
