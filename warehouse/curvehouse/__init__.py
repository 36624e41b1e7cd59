"""Files in, storage, and reading out."""
