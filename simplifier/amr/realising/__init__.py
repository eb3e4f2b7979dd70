"""The default realiser, which words a part with the tokens that its nodes are anchored to."""

from simplifier.amr.realising.realiser import AnchoredRealiser

__all__ = ["AnchoredRealiser"]
