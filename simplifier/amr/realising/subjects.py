"""Where a repeated subject goes, and whether it fits its verb."""

from simplifier.amr.realising.surface import Piece, UnwordableError
from simplifier.amr.selection.outline import Arc, Outline

_PRONOUNS = frozenset("i you he she we they".split())


def unspoken_subject(outline: Outline, leaf: str) -> Arc | None:
    """The doer of a verb with no tense, which no word of its clause names."""
    if outline.finite(leaf) or outline.has(leaf, ":mode"):
        return None
    arcs = (a for a in outline.arcs[leaf] if not a.owns and not a.constant)
    return next((a for a in arcs if not outline.amr.edges[a.edge].anchors), None)


def place_of_subject(outline: Outline, leaf: str, words: set[int], after: int) -> int:
    """The word that it comes before: the first one past `after` that is in no opening phrase."""
    later = [at for at in sorted(words) if at > after and outline.text(at)[:1].isalnum()]
    if not later:
        raise UnwordableError
    verb = outline.main_verb(leaf)
    first_verb = min([verb, *outline.having(verb, "aux", "auxpass")])
    if first_verb - 1 in words and outline.text(first_verb - 1) in _PRONOUNS:
        raise UnwordableError
    openers = {at for at in outline.having(verb, "prep", "advcl", "npadvmod") if at < verb}
    openers |= {at for at in later[:1] if outline.text(at) == "so"}
    return next((at for at in later if not openers & {at, *outline.ancestors(at)}), later[0])


def disagrees(outline: Outline, subject: str, name: list[Piece], leaf: str) -> bool:
    """A verb of another number shows that the parse gave it the wrong subject."""
    finite, head = outline.finite(leaf), outline.head(subject)
    if not finite:
        return False
    plural = name[0] in ("they", "these") or (head is not None and head.tag == "NNS")
    if plural and (finite.tag == "VBZ" or finite.text == "was"):
        return True
    singular = name[0] in ("this", "it") or bool(head and outline.tokens[head.head].tag == "VBZ")
    return singular and finite.tag == "VBP"
