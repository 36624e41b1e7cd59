{{ compared_pairs(
    ref('model_comparisons'),
    "regexp_matches(model, '^dnss?_(ar|rf)') and benchmark = if(ends_with(model, '_x'), 'direct_rf_x', 'direct_rf')"
) }}
