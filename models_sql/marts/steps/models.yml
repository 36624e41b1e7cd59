models:
  - name: int_newest_origins
    description: One study's newest origin on one source.
  - name: int_newest_forecasts
    description: One forecast from that origin.
  - name: int_newest_yields
    description: "One yield that a model forecast from that origin, whether or not it is among the study's targets."
  - name: int_par_equivalents
    description: One such forecast as a par yield.
  - name: int_month_end_outlook
    description: "One row of marts.outlook, without the latest close."
  - name: int_contributions
    description: "One driver's or member's part of one combined forecast's change."
  - name: int_realised
    description: "One yield forecast whose outcome is known, with the forward."
  - name: int_band_sums
    description: The widths and misses of such forecasts' bands, added up by era and by whether they are scored.
  - name: int_scored
    description: One scored yield forecast with its error.
  - name: int_curve_comparisons
    description: The tests of one yield model against another.
  - name: int_confidence_sets
    description: One contender's p-value in its newest confidence set.
  - name: int_unit_trades
    description: The returns on one dollar gross of one long bond or steepener.
  - name: int_positions
    description: One strategy's scaled and capped signal.
  - name: int_macro_size
    description: The number of rows in marts.macro, for the catalog.
