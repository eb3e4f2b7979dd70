"""AMRBART v2 as a parser and a realiser, by hub name or folder."""

from simplifier.amr.bart.models import BartParser, BartRealiser

__all__ = ["BartParser", "BartRealiser"]
