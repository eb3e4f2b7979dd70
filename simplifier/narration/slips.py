"""A small model's habits that entailment lets through, and that a reader would notice."""

import re
from collections import Counter
from collections.abc import Sequence

from simplifier.checking.mentions import fact_texts, read_label
from simplifier.checking.words import words
from simplifier.facts import Fact
from simplifier.wording.labels import tidy, truth
from simplifier.wording.predicates import read_predicate
from simplifier.wording.relations import ROLES
from simplifier.wording.templates import has_verb, template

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
    return _echoes_a_value(text, source, claims) or any(_recasts(text, c) for c in claims)


def _recasts(text: str, claim: Fact) -> bool:
    """Whether the subject has become its own property, or a party has become just anyone.

    "Zeta is a drug class called ..." is the first, and "an employer" for Employer the second.
    """
    subject, noun = re.escape(tidy(claim.subject)), re.escape(read_predicate(claim.predicate).key)
    if not has_verb(claim) and truth(claim.object) is None:
        pattern = rf"\b{subject} (?:is|are|was) (?:an?|the) {noun} (?:called|of|named)\b"
        if re.search(pattern, text, re.I):
            return True
    parties = ROLES & {tidy(label).lower() for label in (claim.subject, claim.object)}
    is_kind = " is a " in template(claim) or " is an " in template(claim)
    return not is_kind and any(re.search(rf"\ban? {party}\b", text, re.I) for party in parties)


def _echoes_a_value(text: str, source: str, claims: Sequence[Fact]) -> bool:
    """Whether a value has taken another word's place: "The Gothic style of the hall is Gothic"."""
    said, given = (Counter(word.folded for word in words(each)) for each in (text, source))
    subjects = {word.folded for claim in claims for word in read_label(claim.subject).words}
    values = {word.folded for claim in claims for word in read_label(claim.object).words}
    whole = {tidy(c.object).lower() for c in claims} - {tidy(c.subject).lower() for c in claims}
    return any(said[word] > given[word] for word in values - subjects) or any(
        " " in value and text.lower().count(value) > source.lower().count(value) for value in whole
    )
