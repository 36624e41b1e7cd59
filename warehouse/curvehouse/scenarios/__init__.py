"""Scenarios as users write them: on the command line, in a file, or kept in the warehouse."""
