"""Measures our methods as their papers did. See `plaingraph evaluate`."""
