models:
  - name: int_bond_returns
    description: One excess-return forecast beside its benchmark and outcome.
  - name: int_bond_errors
    description: "One such forecast's error, or its benchmark's, in one period."
  - name: int_bond_comparisons
    description: The tests of one affine model against the historical mean.
