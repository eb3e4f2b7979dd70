"""The routes, one group to a file."""
