sources:
  - name: fitted_curves
    schema: raw
    description: Curves that are published as Svensson parameters.
    tables: [{name: curve_parameters}]
  - name: own
    schema: ops
    description: The files of users' own curves, and the conventions that they state.
    tables: [{name: own_curves}]

models:
  - name: stg_conventions
    description: "One curve, with its market's conventions or its own."
  - name: stg_svensson_quotes
    description: "One zero yield from a day's six parameters, compounded as its publisher does."
