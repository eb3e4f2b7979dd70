"""Graphs and their history in Neo4j."""

from graphstore.store import Store

__all__ = ["Store"]
