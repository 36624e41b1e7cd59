"""A user's holdings: reading them, keeping them, and showing what they are worth."""
