"""Statistics that compare forecasts. A positive loss gap favours the candidate."""
