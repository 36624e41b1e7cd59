"""The default targets, written out apart from the seed that defines them."""

MATURITIES = {"3m": 3, "6m": 6, "1y": 12, "18m": 18, "2y": 24, "3y": 36, "5y": 60, "10y": 120, "20y": 240, "30y": 360}
TARGETS = (*MATURITIES, "2s10s", "2s30s", "5s30s")
