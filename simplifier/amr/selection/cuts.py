"""Finds the places where a graph can be cut. The search stops wherever a scope begins."""

from dataclasses import dataclass
from itertools import pairwise

from simplifier.amr.parsing.words import INVERTED
from simplifier.amr.selection.conjunctions import distributes
from simplifier.amr.selection.details import detail_of
from simplifier.amr.selection.links import link_of
from simplifier.amr.selection.lists import is_list_of_facts
from simplifier.amr.selection.nouns import determiner, relative_fineness
from simplifier.amr.selection.outline import MODALS, Arc, Outline
from simplifier.amr.selection.run_ons import is_two_sentences
from simplifier.amr.selection.scope import (
    is_detachable,
    is_enclosed,
    is_exclusive,
    is_limited,
    is_question,
)

_COLLECTIVE = frozenset(("respectively", "respective", "simultaneously", "alternately"))


@dataclass(frozen=True, slots=True)
class Cut:
    """Takes away `arc`'s phrase or, with no arc, parts the operands of the conjunction `node`.

    It can be made only if the cut that it is `within` is made too.
    """

    node: str
    arc: Arc | None
    within: "Cut | None" = None
    fineness: int = 0


def cuts_of(outline: Outline) -> list[Cut]:
    finder = _Finder(outline)
    words = [token.text.lower() for token in outline.tokens]
    is_open = "".join(words).rstrip().endswith(":")
    bound = _COLLECTIVE.intersection(words) or is_open or is_question(outline)
    bound = bound or _quotes_after_colon(outline) or _is_recital(words) or _is_correlative(outline)
    bound = bound or is_two_sentences(outline)
    if not bound and not _is_misparsed(outline) and outline.is_clause(outline.amr.top):
        finder.clause(outline.amr.top, None, limited=False, free=True)
    # A place or a title does not make a sentence complex.
    return finder.cuts if any(cut.fineness < 2 for cut in finder.cuts) else []


def _is_recital(words: list[str]) -> bool:
    """In a law or a contract, an opening "Whereas" gives a ground and draws no contrast."""
    opening = next((word for word in words if word.isalpha()), "")
    if opening != "whereas":
        return False
    joints = set(pairwise(words)) & {("whereas", ","), ("and", ","), (",", "and")}
    return bool(joints) or ";" in words or words.count("whereas") > 1


def _is_correlative(outline: Outline) -> bool:
    """In "The more you take, the worse it gets", neither clause holds alone."""
    comparatives = (at for at, token in enumerate(outline.tokens) if token.tag in ("JJR", "RBR"))
    before = [outline.text(at - 2) for at in comparatives if outline.text(at - 1) == "the"]
    return "," in before[1:]


def _quotes_after_colon(outline: Outline) -> bool:
    """In "It says: ...", nothing shows where the quoted words end."""
    finite = [at for at, t in enumerate(outline.tokens) if t.tag in ("VBD", "VBZ", "VBP", "MD")]
    colons = (at for at, token in enumerate(outline.tokens) if token.text == ":")
    return any(
        finite and finite[0] < at < finite[-1] and not is_enclosed(outline, at) for at in colons
    )


def _is_misparsed(outline: Outline) -> bool:
    """Shapes that English lacks, such as a preposition with a subject or a verb between two."""
    for at, token in enumerate(outline.tokens):
        subjects = outline.having(at, "nsubj", "nsubjpass")
        articles = [outline.text(i) for subject in subjects for i in outline.having(subject, "det")]
        is_main = token.dependency == "conj" and outline.tokens[token.head].dependency == "ROOT"
        if (token.dependency == "prep" and subjects) or (is_main and "which" in articles):
            return True
        is_surrounded = bool(subjects) and subjects[0] < at < subjects[-1]
        if is_surrounded or (token.dependency == "cc" and outline.having(at, "prep")):
            return True
    return any(_is_missed_condition(outline, at) for at in range(len(outline.tokens) - 1))


def _is_missed_condition(outline: Outline, at: int) -> bool:
    """ "had she been well" has no "if", so a parser can take it for a clause that is asserted."""
    token = outline.tokens[at]
    if outline.text(at) not in INVERTED or outline.tokens[at + 1].tag.startswith("VB"):
        return False
    verb = token.head if token.dependency.startswith("aux") else at
    if any(subject < at for subject in outline.own_subjects(verb)):
        return False
    phrase = (i for i in (at + 1, *outline.ancestors(at + 1)) if i > at)
    is_inverted = any(outline.tokens[i].dependency.startswith(("nsubj", "expl")) for i in phrase)
    return is_inverted and outline.tokens[verb].dependency != "advcl"


class _Finder:
    """A `free` clause is a sentence once the cuts above it are made. A `limited` one is not
    plainly asserted, so only what is said aside, of a known thing, can leave it."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.cuts: list[Cut] = []

    def clause(
        self, node: str, within: Cut | None, limited: bool, free: bool, negated: bool = False
    ) -> None:
        outline = self.outline
        operands = outline.operands(node) if outline.verb(node) is None else []
        was_free = free
        negated |= outline.has(node, ":polarity")
        limited |= is_limited(outline, node)
        for arc in outline.children(node):
            if arc not in operands:
                self._dependant(arc, within, limited, free)
        if free and not limited and outline.tokens and self._stands_alone(node):
            objects = [node, *(arc.target for arc in outline.children(node))]
            lists = [other for other in objects if is_list_of_facts(outline, node, other)]
            self.cuts += [Cut(other, None, within, fineness=1) for other in lists[:1]]
        if len(operands) > 1:
            if free and distributes(outline, node, operands, negated):
                within = self._add(Cut(node, None, within))
                negated = False
            elif outline.concept[node] == "or":
                return
            else:
                free = False
        # A condition on one of several joined clauses may be meant for the others too.
        if outline.concept[node] not in MODALS:
            limited |= any(outline.has(arc.target, ":condition") for arc in operands) and not free
        for arc in operands:
            # What trails the last of two unparted verbs can still leave the sentence.
            trails = was_free and arc is operands[-1] and not outline.is_operator(arc.target)
            if outline.is_clause(arc.target):
                self.clause(arc.target, within, limited, free or (trails and not limited), negated)

    def _stands_alone(self, node: str) -> bool:
        arc = self.outline.above.get(node)
        if not arc or arc not in self.outline.operands(arc.source):
            return True
        return any(cut.node == arc.source and not cut.arc for cut in self.cuts)

    def _add(self, cut: Cut) -> Cut:
        self.cuts.append(cut)
        return cut

    def _dependant(self, arc: Arc, within: Cut | None, limited: bool, free: bool) -> None:
        outline = self.outline
        if link := link_of(outline, arc):
            contrast = link.kind in ("concession", "contrast") and not self._is_conditional(arc)
            if free and (not limited or contrast) and is_detachable(outline, arc):
                cut = self._add(Cut(arc.source, arc, within))
                self.clause(link.clause, cut, limited=False, free=True)
        else:
            self._phrase(arc, limited, arc == outline.subject(arc.source))

    def _is_conditional(self, arc: Arc) -> bool:
        outline = self.outline
        return any(outline.has(node, ":condition") for node in outline.below(arc.source))

    def _phrase(self, arc: Arc, limited: bool, is_subject: bool, of_subject: bool = False) -> None:
        """Look at what an arc leads to, in a noun phrase or from a verb to one."""
        outline, fineness = self.outline, None
        if arc.relative:
            fineness = relative_fineness(outline, arc, limited, of_subject)
        elif detail := detail_of(outline, arc):
            known = of_subject or determiner(outline, arc.source) == "name"
            fineness = detail.fineness if not limited or (known and not detail.fineness) else None
        if fineness is not None and is_detachable(outline, arc):
            cut = self._add(Cut(arc.source, arc, None, fineness))
            if arc.relative:
                self.clause(arc.target, cut, limited=False, free=True)
                return
            limited = False
        elif arc.relative and outline.is_clause(arc.target):
            if determiner(outline, arc.source) != "bare" and not limited:
                self.clause(arc.target, None, is_subject or of_subject, free=False)
            return
        if outline.is_clause(arc.target) or arc.role in (":condition", ":concession", ":name"):
            return
        marks = {outline.text(at) for at in outline.amr.edges[arc.edge].anchors}
        if outline.concept[arc.target] == "or" or marks & {"except", "unless", "without", "if"}:
            return
        limited |= is_exclusive(outline, arc.target)
        for below in outline.children(arc.target):
            self._phrase(below, limited, is_subject or of_subject, is_subject and not of_subject)
