"""Random forests that answer for one row."""

from curvehouse_models.forest.forest import Forest, ForestSettings

__all__ = ["Forest", "ForestSettings"]
