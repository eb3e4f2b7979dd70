"""Gives a participle or an apposition the tense of the clause that held it."""

from simplifier.amr.realising.surface import Piece, UnwordableError
from simplifier.amr.selection.outline import Outline
from simplifier.wording.grammar import inflect

_DONE_ONCE = frozenset(
    """born founded established built written published created designed released formed directed
    discovered constructed completed opened launched educated raised erected produced manufactured
    preceded followed invented developed introduced elected appointed recorded composed painted
    awarded approved signed enacted adopted selected added filmed inaugurated dedicated""".split()
)


def is_past(outline: Outline, node: str) -> bool:
    """The tense of the nearest clause at or above the node that has one."""
    while not (finite := outline.finite(node)) and node in outline.above:
        node = outline.above[node].source
    if not finite:
        return False
    return finite.tag == "VBD"


def conjugated(lemma: str, past: bool, plural: bool) -> str:
    if lemma == "be":
        return (("is", "are"), ("was", "were"))[past][plural]
    return inflect(lemma, "VBD") if past else lemma if plural else inflect(lemma, "VBZ")


def finite_form(outline: Outline, verb: int, past: bool, plural: bool) -> dict[int, list[Piece]]:
    """What replaces a participle, or its first auxiliary."""
    first = min([verb, *outline.having(verb, "aux", "auxpass")])
    token = outline.tokens[first]
    if token.tag in ("VBN", "VBD"):
        dated = any(
            other.entity.endswith("DATE") and other.text.isdigit() and verb in outline.ancestors(at)
            for at, other in enumerate(outline.tokens)
        )
        since = any(outline.text(at) == "since" for at in outline.having(verb, "prep"))
        if since or (outline.having(verb, "dobj") and token.lemma not in ("give", "award")):
            raise UnwordableError
        start = first
        while start - 1 in outline.having(verb, "advmod", "neg"):
            start -= 1
        done = past or dated or token.text.lower() in _DONE_ONCE
        done &= dated or token.text.lower() not in ("located", "situated")
        now = outline.text(start) in ("now", "currently", "today", "still")
        return {start: [conjugated("be", done and not now, plural), start]}
    if token.tag != "VBG" or outline.having(verb, "neg"):
        raise UnwordableError
    return {first: [conjugated(token.lemma.lower(), past, plural)]}


def lacking_verb(outline: Outline, node: str, words: set[int]) -> dict[int, list[Piece]]:
    """ "is long and powered by steam" shares its "is" with the participle."""
    verb, finite = outline.verb(node), outline.finite(node)
    if verb is None or not finite or outline.tokens[verb].dependency != "conj":
        return {}
    if any(outline.tokens[at].dependency.startswith("aux") for at in words if at < verb):
        return {}
    token, passive = outline.tokens[verb], bool(outline.having(verb, "agent"))
    if token.tag not in ("VBN", "VBG") and not (passive and token.tag == "VBD"):
        return {}
    first = outline.tokens[min([token.head, *outline.having(token.head, "aux", "auxpass")])]
    if first.lemma == "be" and first.tag in ("VBZ", "VBP", "VBD"):
        start = verb - (verb - 1 in outline.having(verb, "advmod"))
        return {start: [first.text.lower(), start]}
    if passive or first.tag != "VBD" or not token.text.endswith("ed"):
        raise UnwordableError
    return {}
