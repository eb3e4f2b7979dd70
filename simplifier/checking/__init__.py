"""Checks a text against facts: exact rules first, then entailment in both directions."""
