"""Words a key, and the keys above it, as a predicate that the templates can speak."""

import re

from graphstore.readers.records.qualifiers import is_rule
from graphstore.readers.records.vocabulary import HAVING, VERBS, WORDS, singular, with_article

_STATEMENT = re.compile(
    r"^(is|are|has|have|was|were)\b|\b(by|to|with|for|in|on|at|of|[a-z]{3,}ed)$"
)


def predicate_for(
    path: tuple[str, ...], *, yes_or_no: bool = False, plain: bool = False
) -> tuple[str, dict[str, str]]:
    """The predicate for the last key, and qualifiers that tie it to the keys above it.

    `plain` keeps a noun from becoming a verb, which would affirm what a status may deny.
    """
    ties = {}
    if audiences := [key for key in path if key in WORDS["audiences"]]:
        ties["for"] = ", ".join(audiences)
    *above, key = [key for key in path if key not in audiences] or path[-1:]
    if key in audiences:
        ties = {}
    if above and not (yes_or_no or key in VERBS or is_statement(key)):
        key = _compound(above.pop(), key)
    if above:
        ties["under"] = ", ".join(above)
    if not yes_or_no and (not plain or is_statement(key)):
        key = VERBS.get(key, key)
    return (f"has {key}" if key.partition(" ")[0] in WORDS["nouns"] else key), ties


def is_statement(key: str) -> bool:
    """Whether the key is more than a noun, so that no other noun can be joined to it."""
    return is_rule(key) or _STATEMENT.search(key) is not None


def having(noun: str, name: str) -> tuple[str, str]:
    """The predicate and the object that say that a list of `noun` has the entry `name`."""
    if noun in HAVING:
        return HAVING[noun], re.sub(rf"(?i)(?<=.) {noun}$", "", name)
    if not noun or noun in WORDS["plain_entries"] or noun in WORDS["wrappers"]:
        return "has", name
    return "has", with_article(with_noun(name, noun))


def with_noun(name: str, noun: str) -> str:
    return name if noun.lower() in name.lower() else f"{name} {noun}"


def _compound(outer: str, key: str) -> str:
    """ "rent" and "due day" give "rent due day", but "fees" and "late" give "late fee"."""
    noun = singular(outer)
    if f" {noun} " in f" {singular(key)} ":
        return key
    if key in WORDS["roles"]:
        return f"{key} {outer}"
    if noun != outer and singular(key) == key and key not in WORDS["amounts"]:
        return f"{key} {noun}"
    return f"{noun} {key}"
