"""The DuckDB file: its format, how it is replaced, and what goes in and out."""
