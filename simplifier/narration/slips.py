"""A small model's habits that entailment lets through, and that a reader would notice."""

import re
from collections import Counter
from collections.abc import Sequence

from simplifier.checking.mentions import fact_texts, read_label
from simplifier.checking.words import words
from simplifier.facts import Fact

_HABITS = [
    # A stutter.
    re.compile(r"\b(\w+(?: \w+){0,5}),? (?:and )?\1\b", re.I),
    # A wrong ordinal, such as "27nd".
    re.compile(r"(?:[^1]|11)st\b(?<=\dst)|(?:[^2]|12)nd\b(?<=\dnd)|(?:[^3]|13)rd\b(?<=\drd)"),
    # A person's sex, guessed from the name.
    re.compile(r"\b(?:he|him|his|she|her|hers)\b", re.I),
    # Two sentences with no full stop between them.
    re.compile(r"[a-z] (?:It|Its|They) "),
]


def has_slip(text: str, claims: Sequence[Fact]) -> bool:
    source = " | ".join(part for claim in claims for part in fact_texts(claim))
    if any(habit.search(text) and not habit.search(source) for habit in _HABITS):
        return True
    return _echoes_a_value(text, source, claims)


def _echoes_a_value(text: str, source: str, claims: Sequence[Fact]) -> bool:
    """Whether a value has taken another word's place: "The Gothic style of the hall is Gothic"."""
    said, given = (Counter(word.folded for word in words(each)) for each in (text, source))
    subjects = {word.folded for claim in claims for word in read_label(claim.subject).words}
    values = {word.folded for claim in claims for word in read_label(claim.object).words}
    return any(said[word] > given[word] for word in values - subjects)
