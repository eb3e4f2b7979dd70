"""Statements about statements: reification, owl:Axiom, RDF-star, Biolink and Wikidata.

Each is lifted out of the graph, and kept as notes on the triple that it describes.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

from graphstore.readers.rdf.claims import Scene
from graphstore.readers.rdf.graph import OURS, OWL, RDF, TYPE, Graph, Term, Triple
from graphstore.readers.rdf.owl import DISJOINT
from graphstore.readers.rdf.vocabulary import curie, key
from simplifier.wording.templates import clause

QUOTED = RDF + "subject", RDF + "predicate", RDF + "object"
_REIFIES = RDF + "reifies"
ANNOTATED = OWL + "annotatedSource", OWL + "annotatedProperty", OWL + "annotatedTarget"
_DENIED = OWL + "sourceIndividual", OWL + "assertionProperty"
_SHAPES = [
    QUOTED,
    ANNOTATED,
    (*_DENIED, OWL + "targetIndividual"),
    (*_DENIED, OWL + "targetValue"),
    *(
        (f"{start}subject", f"{start}predicate", f"{start}object")
        for start in ("https://w3id.org/biolink/vocab/", "http://purl.org/oban/association_has_")
    ),
]
_WIKIDATA = "http://www.wikidata.org/prop/"
_GROUPS = {OWL + "AllDisjointClasses": DISJOINT, OWL + "AllDifferent": OWL + "differentFrom"}
_MAX_GROUP = 20

Said = tuple[str, str, Term]


@dataclass(frozen=True, slots=True)
class Note:
    """`asserted` is false where the source only quotes the triple."""

    fields: tuple[Triple, ...]
    asserted: bool = True
    denied: bool = False


def lift_statements(scene: Scene) -> dict[Said, list[Note]]:
    graph = scene.graph
    notes: dict[Said, list[Note]] = defaultdict(list)
    _spell_out_groups(scene)
    quoted = {node: found for node in graph.subjects if (found := _described(graph, node))}
    asserted = {said for said, _ in quoted.values() if graph.has(*said)}
    holders: dict[Term, list[str]] = defaultdict(list)
    for holder in graph.having(_REIFIES):
        for node in graph.values(holder, _REIFIES):
            holders[node].append(holder)
    owners = {each for node in quoted for each in [node, *holders.get(node, ())]}
    taken = {node: graph.take(node) for node in owners}
    for node, (said, shape) in quoted.items():
        place = taken[node][0].place
        for owner in holders.get(node, [node]):
            about = [t for t in taken[owner] if t.predicate not in (*shape, _REIFIES)]
            kinds = [key(str(t.object)) for t in about if t.predicate == TYPE]
            claimed = shape != QUOTED or any(kind.endswith("association") for kind in kinds)
            fields = tuple(t for t in about if not _is_plumbing(t))
            note = Note(fields, claimed or said in asserted, shape[0] == _DENIED[0])
            _name(scene, owner, said, note)
            # "Bo denies <<S>>" is told through Bo alone.
            if note.asserted or fields or not graph.uses[owner]:
                notes[said].append(note)
        if said in notes and not graph.has(*said):
            graph.add(Triple(*said, place))
    _lift_wikidata(graph, notes)
    return notes


def _described(graph: Graph, node: str) -> tuple[Said, tuple[str, ...]] | None:
    found = graph.properties(node)
    for shape in _SHAPES:
        if shape[0] in found and all(len(found.get(name, ())) == 1 for name in shape):
            subject, predicate, value = graph.values(node, *shape)
            if isinstance(subject, str) and isinstance(predicate, str):
                return (subject, predicate, value), shape
    return None


def _is_plumbing(triple: Triple) -> bool:
    value = triple.object
    if isinstance(value, str) and curie(value).startswith("wikibase:"):
        return curie(value) != "wikibase:DeprecatedRank"
    is_kind = triple.predicate == TYPE and isinstance(value, str)
    return is_kind and key(str(value)).endswith(("statement", "axiom", "assertion", "association"))


def _name(scene: Scene, node: str, said: Said, note: Note) -> None:
    """Other triples may point at the statement, so it needs words."""
    if scene.graph.uses[node]:
        claim = scene.claim(scene.names.predicate(said[1]), said[2])
        claim = claim.denied() if note.denied else claim
        if claim.object:
            words = clause(claim.fact(scene.names(said[0])))
            scene.names.rename(node, f"the claim that {words}")


def _lift_wikidata(graph: Graph, notes: dict[Said, list[Note]]) -> None:
    for subject in list(graph.subjects):
        for link in graph.about(subject):
            name = link.predicate.removeprefix(_WIKIDATA)
            if name == link.predicate or "/" in name or not isinstance(link.object, str):
                continue
            head = f"{_WIKIDATA}statement/{name}"
            none = graph.has(link.object, TYPE, f"{_WIKIDATA}novalue/{name}")
            value = OURS + "anything" if none else graph.value(link.object, head)
            if value is not None:
                about = [t for t in graph.take(link.object) if t.predicate not in (head, TYPE)]
                said = subject, f"{_WIKIDATA}direct/{name}", value
                notes[said].append(
                    Note(tuple(t for t in about if not _is_plumbing(t)), denied=none)
                )
                graph.remove(link)
                if not graph.has(*said):
                    graph.add(Triple(*said, link.place))


def _spell_out_groups(scene: Scene) -> None:
    """ "These are all different" becomes a triple for each pair."""
    graph = scene.graph
    for node in list(graph.having(TYPE)):
        for kind, predicate in _GROUPS.items():
            head = graph.value(node, OWL + "members", OWL + "distinctMembers")
            if head is None or not graph.has(node, TYPE, kind):
                continue
            members = [each for each in graph.items(head) or [] if isinstance(each, str)]
            place = graph.place(node)
            scene.told.update(graph.cells(head) or [])
            graph.take(node)
            if len(members) > _MAX_GROUP:
                scene.ledger.skipped[f"lists of over {_MAX_GROUP} things that all differ"] += 1
                continue
            for first, second in combinations(members, 2):
                graph.add(Triple(first, predicate, second, place))
