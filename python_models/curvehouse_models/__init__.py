"""Curve fits, forecasters and statistics: arrays in, arrays out."""
