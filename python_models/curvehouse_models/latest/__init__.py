"""Forecasts from any day's close: in zero and par yields, and as a path for the policy rate."""
