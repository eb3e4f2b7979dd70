"""The ways in to Plaingraph."""
