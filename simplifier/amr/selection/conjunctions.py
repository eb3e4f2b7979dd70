"""Whether joined clauses can be said one by one."""

from itertools import pairwise

from simplifier.amr.selection.lists import ends_in_open_list
from simplifier.amr.selection.nouns import relative_fineness
from simplifier.amr.selection.outline import MODALS, Arc, Outline
from simplifier.amr.selection.reach import has_unsure_reach
from simplifier.amr.selection.run_ons import holds_command
from simplifier.amr.selection.scope import (
    ends_in_report,
    is_enclosed,
    is_exclusive,
    is_hedged,
    is_set_off,
)
from simplifier.amr.selection.voices import has_unsure_voice, may_be_command

_LONGEST_REPEAT = 12
_SUBORDINATORS = frozenset(
    "when that if because while whether how why as although since unless until provided".split()
)
_CONDITIONS = frozenset(("if", "unless", "except", "insofar"))
_CONDITIONAL_VERBS = frozenset(("provided", "providing", "assuming"))
_STRANDED = frozenset("of to for with from by".split())


def distributes(outline: Outline, node: str, operands: list[Arc], negated: bool) -> bool:
    """Whether each operand holds by itself, once it repeats what they share."""
    if not all(outline.is_clause(arc.target) for arc in operands):
        return False
    # "not A or B" is "not A" and "not B". "not A and B" is neither.
    if negated != (outline.concept[node] == "or") or is_hedged(outline, node):
        return False
    leaves = [leaf for arc in operands for leaf in outline.predicates(arc.target)]
    subjects = [outline.subject(leaf) for leaf in leaves]
    shared = [s.target for s in subjects[1:] if s and not s.owns]
    if any(is_exclusive(outline, subject, or_universal=False) for subject in shared):
        return False
    if any(_has_proviso(outline, subject.target) for subject in subjects[:-1] if subject):
        return False
    for arc in operands[:-1]:
        if shared and any(is_hedged(outline, n) for n in outline.predicates(arc.target)):
            return False
    if outline.concept[node] != "contrast-01" and _has_loose_condition(outline, node):
        return False
    # "Pay the fee and you will get the permit" is a condition.
    commands = [outline.has(leaf, ":mode") for leaf in leaves]
    if commands[0] and not all(commands) and not outline.has(node, ":condition"):
        return False
    return not outline.tokens or _reads_apart(outline, node, operands, bool(shared))


def _has_loose_condition(outline: Outline, node: str) -> bool:
    """In "A and B if C", and in "A if C and B", the condition's reach is unsure."""
    if any(outline.text(at) == ";" for at in outline.anchors[node]):
        return False
    # The words are searched too, as the parse may have missed a condition.
    operands = outline.operands(node)
    loose = {at for arc in operands for at in outline.span(arc) if _opens_condition(outline, at)}
    for below in outline.below(node)[1:]:
        verb = outline.main_verb(below)
        for arc in (arc for arc in outline.children(below) if arc.role == ":condition"):
            span = outline.span(arc)
            if not span or span[0] > verb:
                return True
            loose -= set(span)
    return bool(loose)


def _opens_condition(outline: Outline, at: int) -> bool:
    word = outline.text(at)
    has_clause = word in _CONDITIONAL_VERBS and not outline.own_subjects(at)
    has_clause = has_clause and not outline.having(at, "dobj", "agent", "auxpass")
    return word in _CONDITIONS or has_clause


def _has_proviso(outline: Outline, subject: str) -> bool:
    """ "Taken with food, it ..." may hold for each verb, and is not part of the subject."""
    return any(
        outline.span(arc)[:1] < list(outline.anchors[subject][:1])
        and is_set_off(outline, arc)
        and relative_fineness(outline, arc, False, True) is None
        for arc in outline.children(subject)
        if arc.relative
    )


def _reads_apart(outline: Outline, node: str, operands: list[Arc], shared: bool) -> bool:
    spans = [outline.span(arc) for arc in operands]
    if not all(spans) or any(is_enclosed(outline, span[0]) for span in spans[1:]):
        return False
    if any(one[-1] > other[0] for one, other in pairwise(spans)):
        return False
    joiners = [at for at in outline.anchors[node] if outline.tokens[at].dependency == "cc"]
    if any(span[0] < at < span[-1] for span in spans for at in joiners):
        return False
    own = {at for span in spans for at in span}
    # In "gave him, and he became the holder of, a lease" the first verb's object comes last.
    stranded = (at for at in range(spans[-1][0], spans[-1][-1]) if outline.text(at) in _STRANDED)
    set_off = outline.text(spans[-1][0] - 2) == ","
    if set_off and any(outline.text(at + 1) == "," for at in stranded):
        return False
    repeated = [at for at in outline.words(node) if at not in own]
    if len(repeated) > _LONGEST_REPEAT + len(operands) or holds_command(outline, repeated):
        return False
    if any(outline.text(at) == ";" for at in range(min(repeated, default=0), spans[0][0])):
        return False
    # Repeated, "After lunch, wait and then eat" would give "After lunch, then eat".
    openers = (arc for arc in outline.children(node) if arc not in operands)
    is_sequence = any(outline.text(span[0]) == "then" for span in spans[1:])
    if is_sequence and any(
        outline.span(arc)[:1] < spans[0][:1] for arc in openers if outline.span(arc)
    ):
        return False
    # What a colon introduces is all of the clauses together.
    if outline.text(spans[0][0] - 1) == ":" and any(
        outline.is_clause(arc.target) for arc in outline.children(node) if arc not in operands
    ):
        return False
    if _has_closing_phrase(outline, node, spans[0][-1]) or _shares_pronoun(outline, operands):
        return False
    if any(outline.text(span[0]) == "only" and outline.text(span[0] - 1) == "," for span in spans):
        return False  # Here it means "but".
    if any(_awaits_answer([outline.text(at) for at in span]) for span in spans[:-1]):
        return False
    # In "and, where needed, alter it", the aside would lose its first comma.
    if any((outline.text(s[0] - 2), outline.text(s[0] - 1)) == ("and", ",") for s in spans[1:]):
        return False
    for arc, following in zip(operands, [*operands[1:], None], strict=True):
        if not all(_is_whole(outline, n, arc, following) for n in outline.predicates(arc.target)):
            return False
    if has_unsure_reach(outline, node, operands, shared):
        return False
    if any(ends_in_open_list(outline, arc) for arc in operands[:-1]):
        return False
    return not any(
        _governs_next(outline, *pair) or _may_join_inner_clause(outline, *pair)
        for pair in pairwise(operands)
    )


def _awaits_answer(said: list[str]) -> bool:
    """ "not only A" and "did not stop it because of A" mislead without the clause that follows."""
    denies_cause = "because" in said and bool({"not", "n't"} & set(said[: said.index("because")]))
    return denies_cause or ("not", "only") in pairwise(said)


def _shares_pronoun(outline: Outline, operands: list[Arc]) -> bool:
    """In "whose wife is ill and children are away", the second clause needs the "whose" too."""
    verbs = [outline.main_verb(arc.target) for arc in operands]
    pronouns = [
        [outline.tokens[at] for at in outline.span(arc) if at < verb and _is_wh(outline, at)]
        for arc, verb in zip(operands, verbs, strict=True)
    ]
    if outline.tokens[verbs[0]].dependency != "relcl" or not pronouns[0] or all(pronouns):
        return False
    return not pronouns[0][0].dependency.startswith("nsubj")


def _is_wh(outline: Outline, at: int) -> bool:
    return outline.tokens[at].tag.startswith("W")


def _has_closing_phrase(outline: Outline, node: str, end_of_first: int) -> bool:
    """ "must not smoke or play music after 11 pm" may ban smoking at any hour."""
    above = outline.above.get(node)
    is_modal = above is not None and outline.concept[above.source] in MODALS
    return any(
        arc not in outline.operands(host) and outline.span(arc)[-1:] > [end_of_first]
        for host in ([node, above.source] if above and is_modal else [node])
        for arc in outline.children(host)
    )


def _is_whole(outline: Outline, leaf: str, arc: Arc, following: Arc | None) -> bool:
    """ "designed" in "designed and built the bridge" lacks its object."""
    span = outline.span(arc)
    verb = outline.verb(leaf)
    if verb is None:
        return False
    if has_unsure_voice(outline, verb):
        return False
    if outline.own_subjects(verb) and outline.text(verb - 1) == "to":
        return False  # "A was found to be 2, and B to be 3"
    openers = outline.having(verb, "mark", "advmod")
    if outline.tokens[verb].dependency == "conj" and any(
        outline.text(at) in _SUBORDINATORS for at in openers
    ):
        return False
    command = outline.has(leaf, ":mode")
    if not command and may_be_command(outline, verb):
        return False
    if not outline.subject(leaf) and not command and not outline.having(verb, "expl"):
        return outline.tokens[verb].tag in ("VBN", "VBG") and span[-1] > verb
    if not following:
        return len(span) > 1
    next_verb = outline.main_verb(following.target)
    if outline.own_subjects(next_verb) or outline.having(next_verb, "auxpass"):
        return True
    return span[-1] > verb and outline.tokens[span[-1]].tag not in ("IN", "TO", "RP")


def _governs_next(outline: Outline, arc: Arc, following: Arc) -> bool:
    """In "said that A, and B" and in "A, she said, and B", B may be part of what was said."""
    if any(outline.tokens[at].dependency == "parataxis" for at in outline.span(arc)):
        return True
    if not outline.own_subjects(outline.main_verb(following.target)):
        return False
    span = outline.span(arc)
    verbs = (verb for verb in map(outline.verb, outline.predicates(arc.target)) if verb is not None)
    reports = ends_in_report(outline, span) or any(outline.having(v, "ccomp") for v in verbs)
    joint = [outline.text(span[-1] + n) for n in (1, 2, 3)]
    return reports and joint not in ([",", "but", "this"], [";", "however", ","])


def _may_join_inner_clause(outline: Outline, arc: Arc, following: Arc) -> bool:
    """With no comma, C may be a second reason in "A because B and C"."""
    span, verb = outline.span(arc), outline.main_verb(arc.target, -1)
    if outline.text(span[-1] + 1) != "and":
        return False
    inner = (at for at in (span[-1], *outline.ancestors(span[-1])) if verb < at <= span[-1])
    return any(
        outline.tokens[at].dependency == "advcl" and outline.own_subjects(at) for at in inner
    ) and bool(outline.own_subjects(outline.main_verb(following.target)))
