"""Finds the places where a graph can be cut. The search stops wherever a scope begins."""

from dataclasses import dataclass
from itertools import pairwise

from simplifier.amr.selection.details import detail_of
from simplifier.amr.selection.links import link_of
from simplifier.amr.selection.lists import is_list_of_facts
from simplifier.amr.selection.nouns import determiner, relative_fineness
from simplifier.amr.selection.outline import MODALS, Arc, Outline
from simplifier.amr.selection.scope import (
    is_detachable,
    is_enclosed,
    is_exclusive,
    is_hedged,
    is_limited,
    is_question,
    is_set_off,
)

_LONGEST_REPEAT = 12
_COLLECTIVE = frozenset(("respectively", "respective", "together", "simultaneously", "alternately"))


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
    bound = _COLLECTIVE.intersection(words) or words[-1:] == [":"] or is_question(outline)
    if not bound and outline.is_clause(outline.amr.top):
        finder.clause(outline.amr.top, None, limited=False, free=True)
    # An address or a title does not make a sentence complex.
    return finder.cuts if any(cut.fineness < 2 for cut in finder.cuts) else []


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
            if free and self._distributes(node, operands, negated):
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

    def _distributes(self, node: str, operands: list[Arc], negated: bool) -> bool:
        """Whether each operand holds by itself, once it repeats what they share."""
        outline = self.outline
        if not all(outline.is_clause(arc.target) for arc in operands):
            return False
        # "not A or B" is "not A" and "not B". "not A and B" is neither.
        if negated != (outline.concept[node] == "or") or is_hedged(outline, node):
            return False
        leaves = [leaf for arc in operands for leaf in outline.predicates(arc.target)]
        subjects = [outline.subject(leaf) for leaf in leaves]
        shared = [s.target for s in subjects[1:] if s and not s.owns]
        if any(is_exclusive(outline, subject) for subject in shared):
            return False
        if any(self._has_proviso(subject) for subject in shared):
            return False
        for arc in operands[:-1]:
            if shared and any(is_hedged(outline, n) for n in outline.predicates(arc.target)):
                return False
        if outline.concept[node] != "contrast-01" and self._has_loose_condition(node):
            return False
        if any(outline.has(leaf, ":mode") for leaf in leaves[:1]) and not outline.tokens:
            return False
        return not outline.tokens or self._reads_apart(node, operands, bool(shared))

    def _has_loose_condition(self, node: str) -> bool:
        """In "A and B if C", and in "A if C and B", the condition's reach is unsure."""
        outline = self.outline
        if any(outline.text(at) == ";" for at in outline.anchors[node]):
            return False
        for below in outline.below(node)[1:]:
            verb = outline.verb(outline.predicates(below)[0]) or 0
            for arc in outline.children(below):
                if arc.role == ":condition" and not [] < outline.span(arc)[:1] < [verb]:
                    return True
        return False

    def _has_proviso(self, subject: str) -> bool:
        """ "Taken with food, it ..." may hold for each verb, and is not part of the subject."""
        outline = self.outline
        return any(
            outline.span(arc)[:1] < list(outline.anchors[subject][:1])
            and is_set_off(outline, arc)
            and relative_fineness(outline, arc, False, True) is None
            for arc in outline.children(subject)
            if arc.relative
        )

    def _reads_apart(self, node: str, operands: list[Arc], shared: bool) -> bool:
        outline = self.outline
        spans = [outline.span(arc) for arc in operands]
        if not all(spans) or any(is_enclosed(outline, span[0]) for span in spans[1:]):
            return False
        if any(one[-1] > other[0] for one, other in pairwise(spans)):
            return False
        own = {at for span in spans for at in span}
        repeated = [at for at in outline.words(node) if at not in own]
        if len(repeated) > _LONGEST_REPEAT + len(operands):
            return False
        for arc in outline.children(node):
            if arc not in operands and outline.span(arc)[-1:] > spans[0][-1:]:
                return False
        for arc, span in zip(operands, spans, strict=True):
            for leaf in outline.predicates(arc.target):
                if not self._is_whole(leaf, span, last=arc is operands[-1]):
                    return False
        return not any(self._governs_next(arc, shared) for arc in operands[:-1])

    def _is_whole(self, leaf: str, span: list[int], last: bool) -> bool:
        """ "designed" in "designed and built the bridge" lacks its object."""
        outline = self.outline
        verb = outline.verb(leaf)
        if verb is None:
            return False
        command = outline.has(leaf, ":mode")
        if not outline.subject(leaf) and not command and not outline.having(verb, "expl"):
            return outline.tokens[verb].tag in ("VBN", "VBG") and span[-1] > verb
        if last:
            return len(span) > 1
        following = [at for at in outline.having(verb, "conj") if at > verb][:1]
        apart = any(outline.having(at, "nsubj", "nsubjpass", "expl", "auxpass") for at in following)
        return (span[-1] > verb or apart) and outline.tokens[span[-1]].tag not in ("IN", "TO", "RP")

    def _governs_next(self, arc: Arc, shared: bool) -> bool:
        """In "said that A, and B", B may be part of what was said."""
        outline = self.outline
        for leaf in outline.predicates(arc.target):
            verb = outline.verb(leaf)
            if verb is not None and outline.having(verb, "ccomp") and not shared:
                return outline.text(outline.span(arc)[-1] + 1) != ";"
        return False
