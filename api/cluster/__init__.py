"""Runs batches and jobs on a Ray cluster. Nothing here imports Ray until it is asked to."""
