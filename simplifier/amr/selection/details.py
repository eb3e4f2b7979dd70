"""Phrases with no verb that state a fact of their own."""

from dataclasses import dataclass

from simplifier.amr.selection.nouns import described_subject, determiner, is_singled_out, is_term
from simplifier.amr.selection.outline import Arc, Outline
from simplifier.amr.selection.scope import is_exclusive, is_set_off

_STATIVE = frozenset("be have locate situate find".split())
_LABELS = frozenset("name title term word phrase expression".split())


@dataclass(frozen=True, slots=True)
class Detail:
    """The new sentence is `owner`, then `verb`, then `opening`, then the phrase."""

    owner: str
    verb: str = "be"
    opening: str = ""
    fineness: int = 1


def detail_of(outline: Outline, arc: Arc) -> Detail | None:
    if not outline.tokens or not arc.owns or arc.relative or outline.is_clause(arc.target):
        return None
    phrase = outline.predicates(arc.target)[0]
    head, owner = outline.head(phrase), outline.head(arc.source)
    if (
        not head
        or not owner
        or head is owner
        or not outline.span(arc)
        or is_exclusive(outline, arc.target)
    ):
        return None
    marks = [outline.text(at) for at in outline.amr.edges[arc.edge].anchors]
    if marks == ["with"]:
        return _possession(outline, arc)
    if marks == ["including"]:
        # In "tenants with pets, including cats", the nearer plural may be meant.
        between = outline.tokens[outline.anchors[arc.source][0] + 1 : outline.span(arc)[0]]
        whole = owner.tag == "NNS" and is_set_off(outline, arc)
        whole &= not any(token.tag == "NNS" for token in between)
        return Detail(arc.source, "include") if whole else None
    if outline.concept[arc.target] == "location" and outline.is_named(arc.target):
        return _whereabouts(outline, arc, marks)
    if marks or head.tag not in ("NN", "NNS", "NNP", "CD"):
        return None
    if outline.anchors[phrase][0] < outline.anchors[arc.source][0]:
        return _title(outline, arc) if phrase == arc.target else None
    return _apposition(outline, arc, phrase) if head.dependency == "appos" else None


def _apposition(outline: Outline, arc: Arc, phrase: str) -> Detail | None:
    """ "Okafor, the executor," and not a list, an age or an abbreviation."""
    noun, at = outline.anchors[arc.source][0], outline.anchors[phrase][0]
    token, kind = outline.tokens[at], determiner(outline, arc.source)
    if outline.having(noun, "conj", "cc") or outline.having(noun, "appos")[1:]:
        return None
    if outline.having(at, "appos") or not is_set_off(outline, arc):
        return None
    if outline.text(outline.span(arc)[0] - 1) == ";" or (token.tag == "CD" and token.text != "one"):
        return None
    if outline.having(at, "conj") and (kind != "name" or outline.tokens[noun].dependency == "conj"):
        return None
    articles = {outline.text(i) for i in outline.having(at, "det", "poss")}
    of = any(outline.text(i) == "of" for i in outline.having(at, "prep"))
    is_plain_name = kind == "name" and not outline.having(noun, "amod")
    if outline.text(outline.span(arc)[0] - 1) == "(" and not (is_plain_name and articles):
        return None
    if outline.tokens[noun].tag in ("NNS", "NNPS") and outline.having(noun, "nummod"):
        return None  # "two awards, a medal, and ..." is a list.
    if outline.is_named(phrase) and not articles & {"a", "an"} and not of:
        return None
    if is_term(outline, arc.source) and articles & {"a", "an"}:
        return Detail(arc.source, fineness=0)
    if kind in ("name", "definite") and (articles or (of and kind == "name")):
        return Detail(arc.source, fineness=0)
    person = outline.concept[arc.source] == "person" and token.tag == "NN"
    described = outline.having(at, "amod") and not is_singled_out(outline, phrase)
    return Detail(arc.source, opening="a", fineness=0) if person and described else None


def _whereabouts(outline: Outline, arc: Arc, marks: list[str]) -> Detail | None:
    concept = outline.concept[arc.source]
    start, named = outline.span(arc)[0], outline.is_named(arc.source)
    beside = max(outline.anchors[arc.source][0], start - 2) in outline.anchors[arc.source]
    if (
        marks == ["from"]
        and beside
        and (described_subject(outline, arc.source) or (named and concept == "person"))
    ):
        return Detail(arc.source, opening="from", fineness=2)
    if marks == ["in"] and named and concept in ("location", "facility"):
        return Detail(arc.source, opening="in", fineness=2)
    return None


def _possession(outline: Outline, arc: Arc) -> Detail | None:
    """ "The college, with a staff of 250," has that staff."""
    owner, verb = arc.source, outline.verb(outline.predicates(arc.source)[0])
    thing = outline.predicates(arc.target)[0]
    at = outline.anchors[thing][0]
    measured = any(outline.tokens[i].tag == "CD" for i in outline.span(arc))
    if outline.is_named(thing) or outline.having(at, "poss") or outline.has(thing, ":polarity"):
        return None
    if described := described_subject(outline, owner):
        known = determiner(outline, described.target) != "definite"
        return Detail(owner, "have") if measured and known else None
    if outline.is_clause(owner):
        subject = outline.subject(outline.predicates(owner)[0])
        stative = verb is not None and outline.tokens[verb].lemma in _STATIVE
        leads = verb is not None and at < verb
        if not subject or not (stative or leads):
            return None
        owner = subject.target
    named = determiner(outline, owner) == "name" and outline.concept[owner] != "person"
    return Detail(owner, "have") if named and measured else None


def _title(outline: Outline, arc: Arc) -> Detail | None:
    """ "Jazz musician Ada Jones" is a jazz musician."""
    at, name = outline.anchors[arc.target][0], outline.anchors[arc.source][0]
    token, span = outline.tokens[at], outline.span(arc)
    if token.tag != "NN" or token.dependency not in ("appos", "compound", "nmod"):
        return None
    if not outline.is_named(arc.source) or outline.having(at, "conj") or token.lemma in _LABELS:
        return None
    # In "poet and critic Ann Lee", "poet" is a title too.
    joined = outline.tokens[name].dependency == "conj"
    if joined and outline.tokens[outline.tokens[name].head].tag == "NN":
        return None
    articles = [outline.text(i) for i in outline.having(at, "det", "poss")]
    others = set(outline.having(name, "det", "poss", "amod", "nmod", "compound", "case")) - {at}
    unique = outline.having(at, "poss", "prep") or is_singled_out(outline, arc.target)
    if articles and is_set_off(outline, arc) and not outline.having(name, "case", "conj"):
        # "the Polish dish, Bigos" is one of many, and "the acting mayor, Ann Lee" is not.
        is_kind = articles == ["the"] and outline.having(at, "amod") and not unique
        is_kind = is_kind and outline.concept[arc.source] not in ("person", "organization")
        return Detail(arc.source, opening="a" if is_kind else "", fineness=0)
    if others or unique or len(span) < 2 or outline.tokens[span[0]].tag == "CD":
        return None
    subject = outline.tokens[name].dependency.startswith("nsubj")
    if outline.concept[arc.source] == "person" or (subject and articles == ["the"]):
        return Detail(arc.source, opening="a", fineness=2) if articles in ([], ["the"]) else None
    return None
