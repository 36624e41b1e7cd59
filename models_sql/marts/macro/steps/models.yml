models:
  - name: int_macro_errors
    description: One scored macro forecast's error.
  - name: int_macro_comparisons
    description: The tests of one macro model against the factor model.
