"""Signs that a part's words would not make the sentence that its graph promises."""

from collections.abc import Collection

from simplifier.amr.parsing.lexicon import INFERENCES
from simplifier.amr.selection.outline import Outline
from simplifier.amr.selection.scope import is_set_off

_EVIDENCES = frozenset("suggest indicate imply confirm demonstrate prove".split())
_RELATIVES = ("which", "whose", "who", "whom")


def opens_with_inference(outline: Outline, words: set[int]) -> bool:
    """ "Thus" points to the sentence before the source, which a new connective would hide."""
    return 0 in words and outline.text(0) in INFERENCES


def has_lost_noun(
    outline: Outline, words: set[int], replaced: Collection[int], is_detail: bool
) -> bool:
    """Whether the parse tied a "which" to no noun. A detail has its subject before these words."""
    said = [at for at in sorted(words) if outline.text(at).isalnum()]
    pronouns = [at for at in said if at and outline.text(at) in _RELATIVES]
    for at in (at for at in pronouns if at not in replaced):
        before, after = outline.text(at - 1), outline.text(at + 1)
        if is_detail and (before, after) == ("of", ","):  # "the site of which,"
            return True
        opens = at == said[0] or (before == "of" and _is_in_subject(outline, at, words))
        if at == pronouns[0] and (before == "and" or (opens and not is_detail)):
            return True
    wheres = [at for at in said if outline.text(at) == "where" and at not in replaced]
    return bool(replaced) and any(outline.text(at - 1) == "and" for at in wheres[:1])


def _is_in_subject(outline: Outline, at: int, words: set[int]) -> bool:
    """Whether the word is in the subject of the part's own verb, as in "The head of which is"."""
    above = [outline.tokens[i] for i in outline.ancestors(at) if i in words]
    return len(above) == 3 and above[1].dependency.startswith("nsubj")


def keeps_shared_inference(outline: Outline, leaf: str, edges: Collection[int]) -> bool:
    """In "A rose while B fell, suggesting C", it is A and B together that suggest C."""
    return any(
        arc.edge in edges
        and outline.is_clause(arc.target)
        and is_set_off(outline, arc)
        and outline.tokens[outline.main_verb(arc.target)].lemma in _EVIDENCES
        and outline.main_verb(arc.target) > outline.main_verb(leaf)
        for arc in outline.children(leaf)
    )
