{{ compared_pairs(
    ref('model_comparisons'),
    "regexp_matches(model, '^dnss?_(ar|rf)') and benchmark = 'direct_rf' || regexp_extract(model, '_x$')"
) }}
