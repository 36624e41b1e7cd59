{{ compared_pairs(ref('model_comparisons'), "model != benchmark and replace(model, '_pso', '') = benchmark") }}
