"""Words a graph by rule, from its concepts and roles, where no node is anchored to words."""

from simplifier.amr.unanchored.realiser import GraphRealiser

__all__ = ["GraphRealiser"]
