"""Phrases that may limit one of several joined clauses, or all of them.

A split must choose, and either choice can be false. So such clauses stay together.
"""

from itertools import pairwise

from simplifier.amr.selection.circumstances import GROUPS, is_group, openers_of
from simplifier.amr.selection.endings import may_lack_ending, may_share_ending
from simplifier.amr.selection.nouns import kind_of_subject
from simplifier.amr.selection.outline import Arc, Outline
from simplifier.amr.selection.scope import HEDGES

_POSSIBLE = frozenset(("may", "might", "can", "could"))
_STATES = frozenset("is are has have need needs owe owes own owns live lives".split())
# In the simple present these are seldom news, and mostly what a rule is about.
_LAPSES = frozenset(
    "leave stop miss fail break breach default die cancel refuse forget skip quit resign".split()
)
_FREQUENT = HEDGES | {"commonly", "frequently", "mostly", "mainly", "infrequently", "uncommonly"}
# A clause that loses one of these claims no more than before. Any other adverb may weaken it.
_HARMLESS = frozenset(
    """also then later now currently presently still first subsequently recently originally
    initially finally eventually already thus therefore hence so however again further soon
    previously formerly both today""".split()
)


def has_unsure_reach(outline: Outline, node: str, operands: list[Arc], shared: bool) -> bool:
    """`shared` is whether the clauses have one subject."""
    joints = {outline.text(at) for at in outline.anchors[node]}
    is_past = outline.ends_in_past(operands[0].target)
    is_past &= not all(_is_progressive(outline, arc) for arc in operands)  # No story moves on.
    if not is_past and _has_unsure_opener(outline, node, operands, shared):
        return True
    if ";" not in joints and any(may_lack_ending(outline, *pair) for pair in pairwise(operands)):
        return True
    if outline.concept[node] == "and" and _may_be_supposed(outline, joints, *operands[:2]):
        return True
    if joints & {";", "but", "yet"}:
        return False
    if _opens_with_hedge(outline, operands[0]) or _may_cite_a_source(outline, operands[0]):
        return True
    if any(_may_share_adverb(outline, *pair) for pair in pairwise(operands)):
        return True
    if not is_past and any(_may_be_premise(outline, *pair) for pair in pairwise(operands)):
        return True
    pairs = {*pairwise(operands), (operands[0], operands[-1])}
    return any(may_share_ending(outline, *pair, shared) for pair in pairs)


def _has_unsure_opener(outline: Outline, node: str, operands: list[Arc], shared: bool) -> bool:
    """As in "On Mondays it opens at 9 and shuts at 5", and "In adults it is high but low in …"."""
    first, *later = (outline.main_verb(arc.target) for arc in operands)
    turns = outline.concept[node] == "contrast-01"
    turns |= any(outline.text(outline.span(arc)[0]) == "however" for arc in operands[1:])
    follows = any(_follows(outline, arc) for arc in operands[1:])
    parted = any(outline.text(at) == ";" for at in outline.anchors[node])
    for opener in openers_of(outline, first):
        if parted and outline.text(opener - 1) == "to":  # An aim is no limit.
            continue
        if opener not in outline.span(operands[0]):
            is_unsure = turns or follows or (not shared and _has_rival(outline, opener, later))
        else:
            is_unsure = not all(openers_of(outline, verb) for verb in later) and (
                shared or not turns
            )
        if is_unsure:
            return True
    return False


def _has_rival(outline: Outline, opener: int, verbs: list[int]) -> bool:
    """ "In children" does not fit "adults take more", and a rate may count both clauses as one."""
    nouns = [outline.text(at) for at in outline.having(opener, "pobj")]
    subjects = (at for verb in verbs for at in outline.having(verb, "nsubj", "nsubjpass"))
    kinds = any(
        outline.tokens[at].tag == "NNS" and not outline.having(at, "det", "poss") for at in subjects
    )
    is_rate = outline.text(opener) in GROUPS and any(
        outline.having(at, "nummod") and not outline.tokens[at].entity.endswith(("DATE", "TIME"))
        for at in outline.having(opener, "pobj")
    )
    return is_rate or (is_group(outline, opener) and (kinds or nouns == ["cases"]))


def _opens_with_hedge(outline: Outline, first: Arc) -> bool:
    """ "Rarely, it harms the liver and the skin turns yellow." """
    verb = outline.main_verb(first.target)
    start = min(outline.own_subjects(verb), default=0)
    return any(outline.text(at) in _FREQUENT for at in outline.span(first) if at < start)


def _may_cite_a_source(outline: Outline, first: Arc) -> bool:
    """ "On her account, the light was green and he ran out" does not say that he ran out."""
    verb, span = outline.main_verb(first.target), outline.span(first)
    for opener in (at for at in outline.having(verb, "prep", "advcl") if at < verb and at in span):
        below = [outline.tokens[at] for at in span if opener in (at, *outline.ancestors(at))]
        word = below[0].text.lower()
        if any(token.entity.endswith(("DATE", "TIME")) for token in below):
            continue
        is_owned = word in ("in", "to") and any(token.dependency == "poss" for token in below)
        is_told = word == "as" and outline.tokens[opener].tag.startswith("VB")
        if is_owned or is_told or word in ("on", "by", "per", "from"):
            return True
    return False


def _may_share_adverb(outline: Outline, first: Arc, second: Arc) -> bool:
    """ "He no longer drinks and takes insulin" may not say that he takes insulin."""
    verb, later = outline.main_verb(first.target, -1), outline.main_verb(second.target)
    if outline.own_subjects(later) or any(at < later for at in outline.having(later, "advmod")):
        return False
    helpers = [at for at in outline.having(verb, "aux", "auxpass") if at in outline.span(first)]
    start, end = max(outline.own_subjects(verb), default=-1), min([verb, *helpers])
    adverbs = [at for at in outline.having(end, "advmod") if start < at < end]
    adverbs += [at for at in outline.having(verb, "advmod") if start < at < end]
    if any(outline.having(at, "neg") for at in adverbs):
        return True
    subject = outline.subject(outline.predicates(first.target)[-1])
    is_particular = subject is not None and (
        outline.is_someone(subject.target) or outline.is_named(subject.target)
    )
    said = {outline.text(at) for at in adverbs} - _HARMLESS
    if is_particular and outline.ends_in_past(first.target):  # Each deed has its own manner.
        return bool(said & _FREQUENT)
    return bool(said)


def _may_be_premise(outline: Outline, first: Arc, second: Arc) -> bool:
    """An unspoken "if": "A missed payment ends the plan, and the debt falls due", and "Your
    blood pressure may fall, and you should lie down"."""
    own = outline.having(outline.main_verb(second.target), "nsubj", "nsubjpass")
    if not own or _follows(outline, second):
        return False
    possible = [_finite_word(outline, arc) in _POSSIBLE for arc in (first, second)]
    if possible == [True, False]:
        return True
    kinds = [kind_of_subject(outline, arc) for arc in (first, second)]
    is_open = kinds[0] in ("indefinite", "bare") and kinds[1] not in ("pronoun", "name")
    return is_open and not openers_of(outline, outline.main_verb(first.target))


def _may_be_supposed(outline: Outline, joints: set[str], first: Arc, second: Arc) -> bool:
    """An unspoken "if" that can cross a semicolon: "You miss a payment; we charge a fee"."""
    finite, verb = outline.finite(first.target), outline.main_verb(first.target)
    if not finite or finite.tag not in ("VBP", "VBZ"):
        return False
    if not outline.own_subjects(outline.main_verb(second.target)) or _follows(outline, second):
        return False
    is_reader = "you" in map(outline.text, outline.own_subjects(verb))
    is_event = finite.text.lower() not in _STATES
    is_spliced = not joints & {"and", ";"}
    is_lapse = outline.tokens[verb].lemma in _LAPSES and kind_of_subject(outline, first) != "name"
    return is_lapse or (is_reader and is_event) or (is_spliced and (is_reader or is_event))


def may_lose_opener(outline: Outline, main: str, clause: str) -> bool:
    """ "In children the dose is low, though more is safe" may be about children throughout."""
    finite = outline.finite(main)
    first, last = (outline.main_verb(node) for node in (main, clause))
    if first > last or (finite and finite.tag == "VBD"):
        return False
    return bool(openers_of(outline, first)) and not openers_of(outline, last)


def _is_progressive(outline: Outline, arc: Arc) -> bool:
    return outline.tokens[outline.main_verb(arc.target)].tag == "VBG"


def _follows(outline: Outline, arc: Arc) -> bool:
    start = outline.span(arc)[0]
    return "so" in (outline.text(start), outline.text(start - 1))


def _finite_word(outline: Outline, arc: Arc) -> str:
    finite = outline.finite(arc.target)
    return finite.text.lower() if finite else ""
