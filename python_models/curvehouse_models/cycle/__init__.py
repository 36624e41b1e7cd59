"""The curve as a leading indicator of GDP and of recessions."""
