"""Plans: the fits that a study asks for, with their fingerprints, worked out without fitting anything."""
