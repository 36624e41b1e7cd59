"""Yield curves: from quotes to zero yields, and from zero yields to factors."""
