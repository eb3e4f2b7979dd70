"""Chooses the facts of each text from a stored graph."""

from graphstore.selecting.selection import Selection
from graphstore.selecting.stored import StoredGraph

__all__ = ["Selection", "StoredGraph"]
