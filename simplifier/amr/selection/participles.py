"""Whether a participle at the end of a clause says what the clause's subject does."""

from simplifier.amr.parsing.lexicon import AGENTS, REPORTS
from simplifier.amr.selection.nouns import SEQUELS, determiner, is_term
from simplifier.amr.selection.outline import Arc, Outline

_WITNESSES = frozenset("find see discover observe notice catch hear leave bring admit".split())
_FIRSTS = frozenset(("first", "initial", "starting", "loading", "opening"))
_PREPOSITIONS = frozenset(
    "using including depending compared based provided providing assuming given following".split()
)
_MEASURES = frozenset("amount total range expire last extend run date vary".split())
_PHASES = frozenset("start begin commence end finish continue".split())
# A thing does these itself. With other verbs, the doer may be the event or the last noun.
_DESCRIBES = frozenset(
    """contain comprise consist cover feature focus serve employ offer house carry hold weigh
    measure span specialise specialize stretch describe have""".split()
)


def continues_subject(outline: Outline, arc: Arc) -> bool:
    """True of "He left, taking the keys", and not of "It set the term at a year, ending in May"."""
    at, verb = outline.main_verb(arc.source), outline.tokens[outline.main_verb(arc.target)]
    start, subject = outline.span(arc)[0], outline.subject(outline.predicates(arc.source)[0])
    is_plain = outline.tokens[start].tag[:2] in ("VB", "RB", "DT", "NN", "PR")
    if verb.tag not in ("VBG", "VBN") or verb.text.lower() in _PREPOSITIONS:
        return False
    own = outline.subject(outline.predicates(arc.target)[0])
    if not own or not (is_plain or outline.text(start) == "in"):
        return False
    # In "found him, bleeding", and in "met Ann, who won, earning a prize", another does it.
    if outline.tokens[at].lemma in _WITNESSES and outline.having(at, "dobj"):
        return False
    if verb.lemma in _MEASURES and outline.having(at, "dobj"):  # "sent a bill, amounting to"
        return False
    # In "We will pay weekly, starting in May", it is the paying that starts.
    if verb.lemma in _PHASES and outline.tokens[at].lemma != "be" and outline.having(at, "aux"):
        return False
    if any(token.dependency == "relcl" for token in outline.tokens[at + 1 : start]):
        return False
    if not subject:
        return True
    # In "the first dose is 5 mg, rising to 10 mg", it is not the first dose that rises.
    if _FIRSTS.intersection(map(outline.text, outline.span(subject))):
        return False
    is_someone, is_passive = outline.is_someone(subject.target), outline.having(at, "auxpass")
    if is_passive and not is_someone:  # "was amended, extending it"
        return False
    if own.owns:  # "his hands shaking"
        return True
    # In "has glaucoma, controlled with drops", it is not the patient who is controlled.
    is_perfect = outline.text(start) == "having"
    if verb.tag == "VBN" and not is_perfect and outline.having(at, "dobj") and not is_passive:
        return False
    is_name = determiner(outline, subject.target) == "name"
    if verb.text.lower() in SEQUELS:  # "He took 5 mg, followed by 10 mg"
        return is_name and not is_someone and outline.tokens[at].lemma == "be"
    if is_someone or is_name or _is_agent(outline, subject.target):
        return True
    if verb.tag == "VBN":
        return outline.tokens[at].lemma == "be"
    return verb.lemma in _DESCRIBES | REPORTS or is_term(outline, subject.target)


def _is_agent(outline: Outline, node: str) -> bool:
    head = outline.head(outline.predicates(node)[0])
    return head is not None and (head.lemma.lower() in AGENTS or head.text.lower() == "they")
