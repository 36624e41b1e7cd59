"""The names in the market table, for code that runs before a warehouse is open."""

import csv

from curvehouse.project import project_folder

_ROWS = list(csv.DictReader((project_folder() / "models_sql/seeds/markets.csv").read_text("utf-8").splitlines()))
[_US] = [row for row in _ROWS if row["has_us_extras"] == "true"]

MARKETS = tuple(row["market"] for row in _ROWS)
US_CURVE = _US["market"]
"""The default source, and the one market with a Fed path, a survey and a recession probability."""
US_RESEARCH_CURVES = tuple(_US["other_sources"].split())
"""Other estimates of the same market's curve."""
