"""Clauses that are tied to another by cause, time, purpose or contrast."""

from dataclasses import dataclass
from itertools import pairwise

from simplifier.amr.selection.outline import Arc, Outline
from simplifier.amr.selection.participles import continues_subject
from simplifier.amr.selection.reach import may_lose_opener
from simplifier.amr.selection.scope import ends_in_report, is_set_off

_KINDS = {
    "because": "cause",
    "since": "cause",
    "although": "concession",
    "though": "concession",
    "whereas": "contrast",
    "while": "meanwhile",
    "whilst": "meanwhile",
    "after": "after",
    "before": "before",
    "when": "when",
    "to": "purpose",
    "with": "aside",
    "so": "result",
}
_AVERTED = frozenset(("any", "anyone", "anything", "ever"))
_ARRANGES = frozenset("approve agree order settle grant arrange propose plan accept sign".split())
_HAPPENS = frozenset("come occur happen arise exist".split())
_DURATIONS = frozenset("second minute min hour hr h day week wk month year yr time while".split())
_SHORTEST = 4


@dataclass(frozen=True, slots=True)
class Link:
    """`words` are the tokens that make the link, and `leads` puts it before the main clause."""

    kind: str
    clause: str
    words: tuple[int, ...] = ()
    leads: bool = False


def link_of(outline: Outline, arc: Arc) -> Link | None:
    """The link that an arc makes, if a new sentence can keep it."""
    if not arc.owns or arc.relative:
        return None
    concept, clause = outline.concept[arc.target], arc.target
    words = outline.amr.edges[arc.edge].anchors
    reified = concept in ("cause-01", "contrast-01") and arc.role == ":ARG1-of"
    if reified or (concept in ("after", "before") and arc.role == ":time"):
        inner = outline.children(arc.target)
        if len(inner) != 1:
            return None
        clause, words = inner[0].target, outline.anchors[arc.target]
    if not outline.is_clause(clause):
        return None
    if not outline.tokens:
        return Link("cause", clause) if reified and concept == "cause-01" else None
    span, said = outline.span(arc), [outline.text(at) for at in words]
    if len(span) < _SHORTEST:
        return None
    leads = span[0] < (outline.main_verb(arc.source))
    if not words and arc.role == ":manner":
        link = Link("participle", clause, (), leads)
    elif len(said) == 1 and said[0] in _KINDS and words[0] == span[0]:
        link = Link(_KINDS[said[0]], clause, words, leads)
    else:
        return None
    return link if _holds(outline, arc, link) else None


def _holds(outline: Outline, arc: Arc, link: Link) -> bool:
    own, main = outline.finite(link.clause), outline.finite(arc.source)
    span, set_off = outline.span(arc), is_set_off(outline, arc)
    if not main or (link.leads and not _can_lead(outline, arc, link)):
        return False
    rest = [at for at in outline.words(arc.source) if outline.tokens[at].text.isalnum()]
    last = bool(rest) and max(rest) <= span[-1]
    if not link.leads and not last:
        return False
    said = [outline.text(at) for at in span]
    is_repeated = ("and", said[0]) in pairwise(said) or said.count("because") > 1
    if link.words and is_repeated:  # "because A, and because B"
        return False
    is_beside = link.kind in ("concession", "contrast")
    if is_beside and may_lose_opener(outline, arc.source, link.clause):
        return False
    before = [at for at in rest if at < span[0]]
    may_continue = not link.leads and (is_beside or link.kind in ("meanwhile", "result"))
    if may_continue and before and ends_in_report(outline, before):
        return False  # It may be part of what was said.
    verb = outline.tokens[outline.main_verb(link.clause)]
    at = outline.main_verb(arc.source)
    host, is_passive = outline.tokens[at], bool(outline.having(at, "auxpass"))
    match link.kind:
        case "cause" if outline.text(span[0]) == "since":
            return bool(own) and main.lemma != "have" and (set_off or link.leads)
        case "cause" | "concession" | "contrast":
            return bool(own) and not (link.kind == "cause" and host.lemma in _HAPPENS)
        case "meanwhile" | "result":
            # Outside a story, "while" may be a contrast or a condition.
            is_sure = link.kind == "result" or main.tag == "VBD"
            return bool(own) and set_off and not link.leads and is_sure
        case "after" | "before" | "when":
            # In the present tense these are conditions.
            gerund = not own and verb.tag in ("VBG", "VBN") and link.kind != "when"
            past = main.tag == "VBD" and (own.tag == "VBD" if own else gerund)
            long = len(span) > 4 and len(rest) - len(span) > 4
            # "Her chance came after ..." is nothing without its time.
            past &= outline.tokens[span[0] - 1].lemma not in _HAPPENS | {"be", "follow"}
            # "for an hour before it failed" measures the gap between the two.
            past &= link.kind == "when" or not _ends_in_duration(outline, span[0])
            # In a trial, "was highest when ..." gives a condition.
            past &= link.kind != "when" or set_off or not (is_passive or host.lemma == "be")
            # "before it did any harm" does not say that it ever did.
            past &= not _AVERTED.intersection(map(outline.text, span))
            return past and long and (not link.leads or link.kind == "after")
        case "purpose":
            return set_off and not link.leads and main.tag == "VBD"
        case "aside":
            # "was settled, with the firm paying" gives the terms, and no one may have paid yet.
            arranges = is_passive or host.lemma in _ARRANGES
            is_plan = arranges and main.tag == "VBD" and verb.tag == "VBG"
            return not link.leads and verb.tag in ("VBG", "VBN") and not own and not is_plan
    return set_off and not link.leads and not own and continues_subject(outline, arc)


def _ends_in_duration(outline: Outline, end: int) -> bool:
    return outline.tokens[end - 1].lemma.lower() in _DURATIONS


def _can_lead(outline: Outline, arc: Arc, link: Link) -> bool:
    """ "Because he was ill, Tom left" would start with a pronoun for no one."""
    subjects = [outline.subject(outline.predicates(n)[0]) for n in (link.clause, arc.source)]
    if not subjects[0] or not subjects[1]:
        return bool(subjects[1]) and link.kind == "after"
    heads = [outline.head(subject.target) for subject in subjects if subject]
    pronouns = [head is not None and head.tag == "PRP" for head in heads]
    opens = outline.span(arc)[0] <= outline.words(arc.source)[0] + 2
    return opens and (pronouns[1] or not pronouns[0])
