"""Whether a clause may describe another noun than the parse says, or end at another word.

A parser must choose, and it cannot know that "a cause of kidney failure, for which there is no
cure" is about the cause. A wrong choice becomes a false sentence, so such a clause stays.
"""

from collections.abc import Iterator
from itertools import pairwise

from simplifier.amr.parsing.lexicon import INFERENCES, STATES, may_be_person
from simplifier.amr.selection.outline import Arc, Outline
from simplifier.amr.selection.scope import is_enclosed, is_set_off

_OF_AMOUNTS = frozenset("be exceed equal amount fall".split())
_REASONS = frozenset("because as since if unless".split())
_WHO = ("who", "whom")


def may_describe_another(outline: Outline, arc: Arc) -> bool:
    at, start = outline.anchors[arc.source][0], outline.span(arc)[0]
    if start < at or outline.tokens[at].tag.startswith("VB"):
        return False
    if _is_past_the_verb(outline, at, start) or _may_describe_a_list(outline, arc):
        return True
    if _may_describe_the_object(outline, arc):
        return True
    return any(_fits(outline, arc, rival) for rival in _rivals(outline, arc))


def follows_another_clause(outline: Outline, arc: Arc) -> bool:
    """In "Ann who died in Peru whose king ...", the second clause is about Peru."""
    spans = sorted(outline.span(a) for a in outline.children(arc.source) if a.relative)
    for first, second in pairwise(filter(None, spans)):
        last, pronoun = outline.tokens[first[-1]], outline.text(second[0])
        adjoins = second[0] == first[-1] + 1 and last.tag == "NNP"
        if adjoins and pronoun in ("which", "whose", "where"):
            return True
        if pronoun == "who" and second[0] <= first[-1] + 2 and last.entity.endswith("PERSON"):
            return True
    return False


def _is_past_the_verb(outline: Outline, noun: int, clause: int) -> bool:
    """In "the order was based on a report, which ...", the subject is the less likely."""
    token = outline.tokens[noun]
    return token.dependency.startswith("nsubj") and noun < token.head < clause


def _may_describe_a_list(outline: Outline, arc: Arc) -> bool:
    """In "pain and fever, which can last", the clause may be about one of them or about both."""
    at, start = outline.anchors[arc.source][0], outline.span(arc)[0]
    if any(at < other < start for other in outline.having(at, "conj")):
        return True
    if outline.tokens[at].dependency != "conj" or outline.is_named(arc.source):
        return False
    return outline.finite(arc.target) is not None and _agrees_with(outline, arc) != "singular"


def _may_describe_the_object(outline: Outline, arc: Arc) -> bool:
    """In "sent the report to Acme, which was long", only the sense tells what was long.

    A clause that places or classes a name is taken to be about it. So is one that names a day.
    """
    at, start = outline.anchors[arc.source][0], outline.span(arc)[0]
    is_date = outline.concept[arc.source] == "date-entity"
    if outline.text(start) != "which" or not (is_date or outline.is_named(arc.source)):
        return False
    verb = outline.main_verb(arc.target)
    is_copular = outline.tokens[verb].lemma == "be" and not outline.having(verb, "acomp")
    if is_date:
        return not is_copular
    if is_copular or outline.text(verb) in STATES or outline.tokens[at].dependency != "pobj":
        return False
    host = next((i for i in outline.ancestors(at) if outline.tokens[i].tag.startswith("VB")), at)
    things = (i for i in outline.having(host, "dobj") if i < at and not outline.tokens[i].entity)
    return any(
        outline.tokens[i].tag == "NN"
        and outline.having(i, "det", "poss")
        and _fits(outline, arc, i)
        for i in things
    )


def _rivals(outline: Outline, arc: Arc) -> Iterator[int]:
    """The nouns inside the host's phrase, and those whose phrase the host ends."""
    tokens, at, start = outline.tokens, outline.anchors[arc.source][0], outline.span(arc)[0]
    is_finite, is_named = outline.finite(arc.target) is not None, outline.is_named(arc.source)
    if not is_named:
        inner = (i for i in range(at + 1, start) if tokens[i].dependency in ("pobj", "dobj"))
        yield from (i for i in inner if at in outline.ancestors(i) and not is_enclosed(outline, i))
    if not is_finite and not is_set_off(outline, arc):
        return  # A bare participle clings to the nearest noun.
    is_place = outline.concept[arc.source] in ("location", "facility")
    is_where = outline.text(start) == "where"
    while tokens[at].dependency == "pobj" and tokens[tokens[at].head].dependency == "prep":
        joint, at = outline.text(tokens[at].head), tokens[tokens[at].head].head
        # A name draws a "which" to itself, but not so a participle or a "where".
        is_loose = joint == "of" and not is_place and (is_where or not is_finite)
        if tokens[at].tag in ("NN", "NNS", "CD") and (is_loose or not is_named):
            yield at
    if is_finite and not is_named and tokens[at].dependency == "acl":
        yield tokens[at].head  # "a gene found on a chromosome, which"


def _fits(outline: Outline, arc: Arc, at: int) -> bool:
    rival = outline.tokens[at]
    kind, is_name = rival.entity[2:], rival.tag.startswith("NNP")
    anchors = outline.amr.edges[arc.edge].anchors
    pronoun = outline.text(anchors[0]) if anchors else ""
    is_amount = rival.tag == "CD" or bool(outline.having(at, "nummod"))
    measures = outline.tokens[outline.main_verb(arc.target)].lemma in _OF_AMOUNTS
    if is_amount and measures and pronoun == "which" and at < outline.anchors[arc.source][0]:
        return True  # "six points for mobility, which is too few" takes the amount as one thing.
    if outline.is_value(at) or not rival.tag.startswith("NN"):
        return False
    if is_name and pronoun in (*_WHO, "which") and (pronoun in _WHO) != (kind == "PERSON"):
        return False
    if not is_name and pronoun in _WHO and not may_be_person(rival.lemma):
        return False
    return _agrees_with(outline, arc) in ("", "plural" if rival.tag.endswith("S") else "singular")


def _agrees_with(outline: Outline, arc: Arc) -> str:
    """The number that the clause's verb asks of its noun, or "" if it takes either."""
    own, finite = outline.subject(outline.predicates(arc.target)[0]), outline.finite(arc.target)
    if not finite or not own or own.target != arc.source:
        return ""
    if finite.tag == "VBZ" or finite.text == "was":
        return "singular"
    return "plural" if finite.tag == "VBP" or finite.text == "were" else ""


def may_end_elsewhere(outline: Outline, arc: Arc) -> bool:
    return any(test(outline, arc) for test in (_may_end_sooner, _holds_a_reason, _may_go_on))


def _holds_a_reason(outline: Outline, arc: Arc) -> bool:
    """In "We wrote to Tom, who lives abroad, because ...", the reason may be why we wrote."""
    host = outline.tokens[outline.anchors[arc.source][0]]
    if host.dependency.startswith("nsubj") or not is_set_off(outline, arc):
        return False
    verb = outline.main_verb(arc.target, -1)
    marks = (
        at for clause in outline.having(verb, "advcl") for at in outline.having(clause, "mark")
    )
    return any(
        at > verb and outline.text(at - 1) == "," and outline.text(at) in _REASONS for at in marks
    )


def _may_end_sooner(outline: Outline, arc: Arc) -> bool:
    """In "It has lactose, which some cannot digest, and is chewed", a comma may end the clause."""
    verbs = [outline.verb(node) for node in outline.predicates(arc.target)]
    if len(verbs) != 2 or verbs[1] is None or not is_set_off(outline, arc):
        return False
    joints = (at for at in outline.span(arc) if outline.tokens[at].head == verbs[0])
    closed = any(outline.text(at) == "and" and outline.text(at - 1) == "," for at in joints)
    host = outline.tokens[outline.anchors[arc.source][0]]
    return closed and not outline.own_subjects(verbs[1]) and not host.dependency.startswith("nsubj")


def _may_go_on(outline: Outline, arc: Arc) -> bool:
    """What follows may belong to the clause: "who won, earning a prize", "which shows A, B and C",
    "which he refused, so we ..." and "who drove, because ..."."""
    noun, span = outline.anchors[arc.source][0], outline.span(arc)
    after = span[-1] + 1 + (outline.text(span[-1] + 1) == ",")
    if not outline.finite(arc.target) or span[0] < noun or after >= len(outline.tokens):
        return False
    if outline.tokens[noun].dependency.startswith("nsubj"):
        return False
    if outline.tokens[after].tag == "VBG" or outline.tokens[after].dependency == "mark":
        return True
    if outline.text(after + (outline.text(after) == "and")) in INFERENCES:
        return True
    is_listed = any(at >= after for at in outline.having(noun, "conj", "appos"))
    return is_listed and outline.tokens[after].dependency != "cc"
