"""A reviewer's changes to a snapshot. Importing this package loads no model."""

from simplifier.review.records import Action

__all__ = ["Action"]
