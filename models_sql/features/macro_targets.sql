{{ average_changes(ref('macro_levels'), ref('macro_levels'), ref('horizons')) }}
