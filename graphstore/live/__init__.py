"""Graphs that live in the user's own Neo4j, or in py2neo objects."""

from graphstore.live.reading import read_neo4j
from graphstore.live.subgraphs import from_subgraph, to_subgraph
from graphstore.live.writing import Written, write_back

__all__ = ["Written", "from_subgraph", "read_neo4j", "to_subgraph", "write_back"]
