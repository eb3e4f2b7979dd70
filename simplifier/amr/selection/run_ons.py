"""Clauses that are set side by side with no word to say how they are related."""

import re

from simplifier.amr.selection.outline import Arc, Outline
from simplifier.amr.selection.scope import is_enclosed

_STATES = frozenset("is are has have need needs owe owes own owns live lives".split())
_UNSPACED_STOP = re.compile(r"\d[.!?][A-Z][a-z]{2}")


def is_two_sentences(outline: Outline) -> bool:
    """The segmenter leaves a doubtful stop alone, as in "Take two. then rest and drink"."""
    verbs = [at for at, token in enumerate(outline.tokens) if token.tag.startswith("VB")]
    return any(
        (outline.tokens[at].tag == "." or _UNSPACED_STOP.search(outline.tokens[at].text))
        and not is_enclosed(outline, at)
        for at in (range(verbs[0], verbs[-1]) if verbs else ())
    )


def holds_command(outline: Outline, repeated: list[int]) -> bool:
    """In "Inject 10 units - eat and rest", a dose that was taken for an opening is given twice."""
    return any(
        outline.tokens[at].tag in ("VB", "VBP")
        and outline.tokens[at].dependency in ("advcl", "ccomp", "dep", "parataxis")
        and not outline.own_subjects(at)
        and not outline.having(at, "mark")
        and "to" not in map(outline.text, outline.having(at, "aux"))
        for at in repeated
    )


def may_be_supposed(outline: Outline, node: str, first: Arc, second: Arc) -> bool:
    """ "You miss a payment, we charge a fee" does not say that you miss one."""
    finite, verb = outline.finite(first.target), outline.main_verb(first.target)
    if not finite or finite.tag not in ("VBP", "VBZ") or outline.concept[node] != "and":
        return False
    if not outline.own_subjects(outline.main_verb(second.target)):
        return False
    is_reader = "you" in map(outline.text, outline.own_subjects(verb))
    is_event = finite.text.lower() not in _STATES
    is_spliced = not {"and", ";"} & {outline.text(at) for at in outline.anchors[node]}
    return (is_reader and is_event) or (is_spliced and (is_reader or is_event))
