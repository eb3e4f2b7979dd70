"""Split runs and their AMR graphs in Neo4j."""

from graphstore.splits.reading import SplitDifference, SplitHistory, SplitSnapshot, SplitTrace
from graphstore.splits.recording import record_splits

__all__ = ["SplitDifference", "SplitHistory", "SplitSnapshot", "SplitTrace", "record_splits"]
