"""Splits the long sentences of a document, through their AMR graphs."""
