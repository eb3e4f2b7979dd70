"""Graphs and their history in Neo4j."""

from graphstore.importing import Import
from graphstore.readers.ledger import Ledger
from graphstore.runs import RunFilter
from graphstore.selecting import Selection
from graphstore.store import Store

__all__ = ["Import", "Ledger", "RunFilter", "Selection", "Store"]
