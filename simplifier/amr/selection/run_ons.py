"""Clauses that are set side by side with no word to say how they are related."""

import re

from simplifier.amr.selection.outline import Outline
from simplifier.amr.selection.scope import is_enclosed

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
