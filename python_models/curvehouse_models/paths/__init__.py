"""Joint draws of the whole curve, month by month, and the questions that they answer."""
