{{ compared_pairs(ref('model_comparisons'), "model = benchmark || '_x'") }}
