"""Tells each entity of a graph as facts, and accounts for every triple that gives none."""

import re
from collections.abc import Iterator
from dataclasses import replace

from graphstore.readers.ledger import Ledger
from graphstore.readers.rdf import literals, owl, policies
from graphstore.readers.rdf.claims import Claim, Scene
from graphstore.readers.rdf.graph import OURS, OWL, TYPE, Graph, Triple, is_blank
from graphstore.readers.rdf.legislation import reshape_legislation
from graphstore.readers.rdf.names import Names
from graphstore.readers.rdf.records import Records, is_declaration
from graphstore.readers.rdf.statements import Note, lift_statements
from graphstore.readers.rdf.terms import reword_terms
from graphstore.readers.rdf.vocabulary import ALIAS_PREDICATES, PROVENANCE, curie, key
from simplifier.facts import Fact

_PROPERTY = re.compile(r"(owl|rdf):\w*Property")


def read_graph(graph: Graph, ledger: Ledger) -> Iterator[Fact]:
    yield from _Teller(Scene(graph, Names(graph), ledger)).facts()
    if graph.repeats:
        ledger.skipped["triples that say the same as another"] += graph.repeats


class _Teller:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._graph, self._names = scene, scene.graph, scene.names
        self._skipped = scene.ledger.skipped
        self._notes = lift_statements(scene)
        reshape_legislation(scene)
        self._classes = owl.Classes(scene)
        self._records = Records(scene, self._classes, self._notes)
        self._policies = policies.Policies(scene, self._records)
        self._met: set[str] = set()

    def facts(self) -> Iterator[Fact]:
        graph, names = self._graph, self._names
        for policy in self._policies.policies:
            names.rename(policy, self._policies.name(policy))
            self._scene.ledger.records.append(names.id(policy))
        inner = []
        for node in list(graph.subjects):
            if self._defines_property(node):
                self._skipped["triples that define a property"] += len(graph.about(node))
            elif node in self._records.tails or self._is_inner(node) or self._is_spent(node):
                inner.append(node)
            else:
                yield from self._entity(node)
        # A fact may name a node without telling it. That node is an entity after all.
        untold = dict.fromkeys(node for node in inner if node not in self._scene.told)
        waiting = [node for node in untold if node in self._met]
        for node in waiting:
            if node in untold and node not in self._scene.told:
                del untold[node]
                yield from self._entity(node)
                waiting += [t.object for t in graph.about(node) if isinstance(t.object, str)]
        for node in untold.keys() - self._scene.told:
            self._skipped["triples of nameless nodes that no fact uses"] += len(graph.about(node))

    def _defines_property(self, node: str) -> bool:
        types = [each for each in self._graph.values(node, TYPE) if isinstance(each, str)]
        return any(_PROPERTY.fullmatch(curie(each)) for each in types)

    def _is_spent(self, node: str) -> bool:
        return is_blank(node) and node in self._scene.told and not self._graph.uses[node]

    def _is_inner(self, node: str) -> bool:
        if self._classes.is_expression(node):
            return not any(
                name in self._graph.properties(node) for name in owl.RELATIONS if name != TYPE
            )
        if node in self._policies.policies:
            return False
        return node in self._policies.parts or self._records.is_folded(node)

    def _entity(self, node: str) -> Iterator[Fact]:
        names = self._names
        if self._classes.is_expression(node):
            names.rename(node, re.sub("^something", "anything", self._classes.phrase(node)))
        label = names(node)
        said = [(c, t) for t in self._graph.about(node) for c in self._annotated(t)]
        self._meet(node)
        for claim, triple in reword_terms(self._scene, label, said):
            if not claim.object:
                self._skipped["empty values"] += 1
                continue
            if claim.node:
                self._meet(claim.node)
            elif claim.predicate in ALIAS_PREDICATES:
                self._scene.ledger.aliases[names.id(node)].add(claim.object)
            other = names.id(claim.node) if claim.node else ""
            yield claim.fact(label, names.id(node), other, triple.place)

    def _meet(self, node: str) -> None:
        if node not in self._met:
            self._met.add(node)
            ledger, name = self._scene.ledger, self._names.id(node)
            if codes := self._names.codes(node):
                ledger.aliases[name] |= codes
            if kind := self._names.kind(node):
                ledger.kinds[name] = kind

    def _annotated(self, triple: Triple) -> Iterator[Claim]:
        claims = list(self._claims(triple))
        if triple.graph and (self._graph.properties(triple.graph) or triple.graph.startswith(OURS)):
            claims = [c.qualified(("stated in", self._names(triple.graph))) for c in claims]
        for note in self._notes.get(triple[:3], [Note(())]):
            yield from (self._noted(claim, note) for claim in claims)

    def _noted(self, claim: Claim, note: Note) -> Claim:
        fields = []
        for field in note.fields:
            if key(field.predicate) == "synonym type":
                kind = key(str(field.object))
                if claim.predicate == "exact synonym" and kind in ("layperson", "omo 0003003"):
                    claim = replace(claim, predicate="lay synonym")
                elif claim.predicate == "exact synonym" and kind in ("abbreviation", "omo 0003000"):
                    claim = replace(claim, predicate="abbreviation")
            elif note.asserted and self._names.predicate(field.predicate) in PROVENANCE:
                self._skipped["notes on where a statement came from"] += 1
            else:
                fields.append(field)
        pairs, denied = self._records.notes(fields) if fields else ((), False)
        if not note.asserted:
            pairs += (("status", "a quoted claim, not stated as fact"),)
        return (claim.denied() if denied != note.denied else claim).qualified(*pairs)

    def _claims(self, triple: Triple) -> Iterator[Claim]:
        node, predicate, value = triple[:3]
        is_policy = node in self._policies.policies
        if triple == self._names.label_triple(node):
            if is_policy and self._names(value) != self._names(node):
                yield Claim("full title", self._names(value))
            else:
                self._skipped["labels, which are used as names"] += 1
        elif is_declaration(triple) or (is_policy and predicate == policies.ACTION):
            self._skipped["type declarations"] += 1
        elif is_policy and predicate in policies.RULES:
            yield from self._policies.claims(triple)
        elif predicate in owl.RELATIONS and self._classes.is_expression(value):
            yield from self._classes.axiom(triple)
        elif self._classes.is_expression(node) and predicate not in owl.RELATIONS:
            return
        elif predicate in owl.OPERATORS:
            yield Claim("is defined as", self._classes.definition(node))
        elif predicate == OWL + "deprecated" and literals.truth(value):
            yield Claim("term status", "obsolete")
        elif predicate == owl.DISJOINT and self._names.is_only_a_code(value):
            # Ontologies list these by the dozen, and a bare code tells a reader nothing.
            yield Claim("xref of a separate kind", str(value), datatype="anyURI")
        else:
            words = self._names.predicate(predicate)
            # On a policy, this is the licence of the description, not a term of the policy.
            words = "curator's licence" if is_policy and words == "licence" else words
            # A node that is called just "description" is only a holder for one.
            is_holder = not is_blank(value) and self._names(value) == words
            for each in (is_holder and self._graph.values(value, predicate)) or [value]:
                yield from self._records.claims(words, each)
