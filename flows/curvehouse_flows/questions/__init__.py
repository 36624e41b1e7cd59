"""Answers from the paths: probabilities and scenarios. These modules import little, so that they start at once."""
