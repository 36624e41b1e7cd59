"""Macro forecasts after Goulet Coulombe, Leroux, Stevanovic and Surprenant (2021)."""
