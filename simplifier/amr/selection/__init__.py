"""Chooses sub-graphs that can stand as sentences without changing what the whole says."""

from simplifier.amr.selection.parts import candidates

__all__ = ["candidates"]
