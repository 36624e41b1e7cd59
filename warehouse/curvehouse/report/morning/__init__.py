"""The outlook from one day's close, as sentences and tables that the terminal and the report share."""
