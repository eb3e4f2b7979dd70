"""The default parser: AMR from spaCy's parse, with each node anchored to its words."""

from simplifier.amr.parsing.parser import SpacyParser
from simplifier.amr.parsing.syntax import bare_parser

__all__ = ["SpacyParser", "bare_parser"]
