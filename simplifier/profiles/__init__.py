"""Profiles: data files that say what to protect, what to drop first and how to word it."""
