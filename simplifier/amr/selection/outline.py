"""An AMR graph as a tree of phrases, in which each relative clause hangs by its main verb."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from simplifier.amr.graph import Amr, Token

MODALS = frozenset(("possible-01", "obligate-01", "recommend-01", "permit-01", "likely-01"))
JOINERS = frozenset(("and", "or", "multi-sentence", "contrast-01"))

_SOMEONE = frozenset(("person", "organization", "i", "you", "he", "she", "we"))
_VALUES = frozenset("DATE TIME MONEY PERCENT QUANTITY CARDINAL".split())
_NOT_INVERSE = (":consist-of", ":part-of", ":prep-out-of", ":prep-on-behalf-of")
_LINKS = ("cause-01", "contrast-01")


@dataclass(frozen=True, slots=True)
class Arc:
    """An edge, read from the phrase to its dependant. `owns` is false for a re-entrancy.

    A relative clause's edge gives two arcs: one that is `relative`, from the noun to the clause,
    and a re-entrancy from the clause's gap to the noun.
    """

    edge: int
    source: str
    role: str
    target: str
    owns: bool = False
    constant: bool = False
    relative: bool = False


class Outline:
    def __init__(self, amr: Amr) -> None:
        self.amr, self.tokens = amr, amr.tokens
        self.concept = {node.variable: node.concept for node in amr.nodes}
        self.anchors = {node.variable: node.anchors for node in amr.nodes}
        self.arcs: dict[str, list[Arc]] = {variable: [] for variable in self.concept}
        for at, e in enumerate(amr.edges):
            self.arcs[e.source].append(Arc(at, e.source, e.role, e.target, e.defines, e.constant))
        for node in amr.nodes:
            for arc in list(self.arcs[node.variable]):
                if self._is_inverse(arc) and not arc.relative:
                    self._turn(arc)
        self.above = {arc.target: arc for arcs in self.arcs.values() for arc in arcs if arc.owns}

    def _is_inverse(self, arc: Arc) -> bool:
        inverse = arc.owns and arc.role.endswith("-of") and arc.role not in _NOT_INVERSE
        link = self.concept.get(arc.target) in _LINKS and arc.role == ":ARG1-of"
        head = self.head(arc.target) if inverse else None
        return inverse and not (link and (not head or not head.tag.startswith("VB")))

    def _turn(self, arc: Arc) -> None:
        self.arcs[arc.source].remove(arc)
        top = arc.target
        self.arcs[top].append(Arc(arc.edge, top, arc.role[:-3], arc.source))
        while up := next((a for a in self.arcs[top] if self._leads_up(a)), None):
            self.arcs[top].remove(up)
            self.arcs[up.target].insert(0, Arc(up.edge, up.target, up.role[:-3], top, owns=True))
            top = up.target
        self.arcs[arc.source].append(Arc(arc.edge, arc.source, arc.role, top, True, relative=True))

    def _leads_up(self, arc: Arc) -> bool:
        """Whether the target governs the source, as "can" does "go" in "who can go"."""
        if not (arc.owns and arc.role.endswith("-of")) or arc.role == ":part-of":
            return False
        head = self.head(arc.target)
        modal = self.concept[arc.target] in MODALS and (not head or head.tag == "MD")
        joiner = bool(head and self.concept[arc.target] in JOINERS and head.dependency != "mark")
        if modal or joiner or re.fullmatch(r":op\d+-of", arc.role):
            return True
        if not head or not self.anchors[arc.source] or not self._is_inverse(arc):
            return False
        governors = {self.anchors[arc.source][0], self.verb(arc.source)}
        return not governors & set(self.ancestors(self.anchors[arc.target][0]))

    def ancestors(self, at: int) -> Iterator[int]:
        while self.tokens[at].head != at:
            at = self.tokens[at].head
            yield at

    def head(self, variable: str) -> Token | None:
        anchors = self.anchors[variable]
        return self.tokens[anchors[0]] if anchors else None

    def verb(self, variable: str) -> int | None:
        """The token of a node's own verb, which for "is a drug" is "is"."""
        for at in self.anchors[variable]:
            token = self.tokens[at]
            own = token.dependency not in ("aux", "auxpass", "flat")
            if own and token.tag.startswith("VB") and not self.is_named(variable, at):
                return at
        return None

    def main_verb(self, variable: str, which: int = 0) -> int:
        """The token of a clause's first verb, or its last for -1. With none, the first token."""
        return self.verb(self.predicates(variable)[which]) or 0

    def own_subjects(self, verb: int) -> list[int]:
        """The tokens of a verb's subject, unless it shares another verb's."""
        return self.having(verb, "nsubj", "nsubjpass", "expl")

    def is_value(self, at: int) -> bool:
        return self.tokens[at].entity[2:] in _VALUES

    def is_someone(self, variable: str) -> bool:
        return self.concept[variable] in _SOMEONE

    def is_named(self, variable: str, at: int | None = None) -> bool:
        """Whether the node has a name, or one that holds this token."""
        names = (arc.target for arc in self.children(variable) if arc.role == ":name")
        return any(at is None or at in self.anchors[name] for name in names)

    def is_clause(self, variable: str) -> bool:
        concept = self.concept[variable]
        if self.verb(variable) is not None:
            return True
        if self.is_operator(variable):
            return any(self.is_clause(arc.target) for arc in self.operands(variable))
        if self.tokens:
            return False
        roles = [arc.role for arc in self.arcs[variable]]
        framed = re.search(r"-\d+$", concept) and any(role.startswith(":ARG") for role in roles)
        return bool(framed or ":domain" in roles)

    def is_operator(self, variable: str) -> bool:
        concept, head = self.concept[variable], self.head(variable)
        verb = head is not None and head.tag.startswith("VB")
        return concept in JOINERS | MODALS and not verb and not (head and head.tag == "JJ")

    def operands(self, variable: str) -> list[Arc]:
        """The clauses or phrases that a modal or a conjunction applies to."""
        if not self.is_operator(variable):
            return []
        concept = self.concept[variable]
        roles = r":ARG[12]" if concept[-1].isdigit() else r":(op|snt)\d+"
        found = [arc for arc in self.children(variable) if re.fullmatch(roles, arc.role)]
        found.sort(key=lambda arc: (len(arc.role), arc.role))
        return found[-1:] if concept in MODALS else found

    def children(self, variable: str) -> list[Arc]:
        return [arc for arc in self.arcs[variable] if arc.owns]

    def has(self, variable: str, role: str) -> bool:
        return any(arc.role == role for arc in self.arcs[variable])

    def below(self, variable: str, edges: Collection[int] | None = None) -> list[str]:
        """The node and those it owns, by way of these edges."""
        found = [variable]
        for node in found:
            found += [a.target for a in self.children(node) if edges is None or a.edge in edges]
        return found

    def words(self, variable: str, edges: Collection[int] | None = None) -> list[int]:
        """The tokens of a node's phrase, without a subject that it takes from elsewhere."""
        found: set[int] = set()
        for node in self.below(variable, edges):
            found.update(self.anchors[node])
            for arc in self.arcs[node]:
                if (edges is None or arc.edge in edges) and not self.repeats(arc):
                    found.update(self.amr.edges[arc.edge].anchors)
        return sorted(found)

    def span(self, arc: Arc) -> list[int]:
        """The words that an arc brings into the sentence, without the punctuation."""
        found = {*self.words(arc.target), *self.amr.edges[arc.edge].anchors}
        return [at for at in sorted(found) if any(map(str.isalnum, self.tokens[at].text))]

    def repeats(self, arc: Arc) -> bool:
        """Whether the arc's word is the subject of another verb, which this one shares."""
        anchors = self.amr.edges[arc.edge].anchors
        if arc.owns or arc.constant or len(anchors) != 1:
            return False
        token = self.tokens[anchors[0]]
        own = token.head in self.anchors[arc.source]
        return token.dependency.startswith(("nsubj", "csubj")) and not own

    @cached_property
    def dependants(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.tokens]
        for at, token in enumerate(self.tokens):
            if token.head != at:
                found[token.head].append(at)
        return found

    def having(self, at: int, *dependencies: str) -> list[int]:
        return [i for i in self.dependants[at] if self.tokens[i].dependency in dependencies]

    def text(self, at: int) -> str:
        return self.tokens[at].text.lower() if 0 <= at < len(self.tokens) else ""

    def predicates(self, variable: str) -> list[str]:
        """The nodes under a clause's modals and conjunctions."""
        operands = self.operands(variable) if self.verb(variable) is None else []
        return [node for arc in operands for node in self.predicates(arc.target)] or [variable]

    def subject(self, variable: str) -> Arc | None:
        arcs = [a for a in self.arcs[variable] if not a.constant and not a.relative]
        if not self.tokens:
            roles = (":ARG0", ":domain", ":ARG1")
            return next((arc for role in roles for arc in arcs if arc.role == role), None)
        for arc in arcs:
            own = self.predicates(arc.target)[0]
            words = self.anchors[own][:1] if arc.owns else self.amr.edges[arc.edge].anchors[:1]
            if any(self.tokens[at].dependency.startswith(("nsubj", "csubj")) for at in words):
                return arc
        return None

    def finite(self, variable: str) -> Token | None:
        """The word that carries a clause's tense."""
        verb = self.verb(self.predicates(variable)[0])
        while verb is not None:
            first = self.tokens[min([verb, *self.having(verb, "aux", "auxpass")])]
            if first.tag in ("VBD", "VBZ", "VBP", "MD"):
                return first
            verb = self.tokens[verb].head if self.tokens[verb].dependency == "conj" else None
        return None

    def ends_in_past(self, variable: str) -> bool:
        """Whether the last verb of a clause is in the past tense."""
        finite = self.finite(self.predicates(variable)[-1])
        return finite is not None and finite.tag == "VBD"
