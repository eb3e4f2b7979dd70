"""Gives each numbered part of a law its text, with the words that it depends on."""

from graphstore.readers.rdf import literals
from graphstore.readers.rdf.claims import Scene
from graphstore.readers.rdf.graph import OURS, Graph, Literal, Term, Triple
from graphstore.readers.rdf.names import spaced
from graphstore.readers.rdf.vocabulary import curie, key

_SAYS = OURS + "says"
# RDF gives several texts of one part no order. This graph's name is told beside each of them.
_UNORDERED = OURS + "passages_of_unknown_order"
_MAX_LEVELS = 12


def linked(graph: Graph, node: Term, codes: set[str]) -> list[Triple]:
    found = graph.properties(node)
    return [t for name in found if curie(name) in codes for t in found[name].values()]


def read_provisions(scene: Scene) -> bool:
    """Whether there are any.

    A point such as "(a) for research;" means nothing without the words that lead into it, and
    those mean nothing without their points. So each is quoted with the other.
    """
    graph = scene.graph
    parents = _nearest_parents(scene)
    children: dict[str, list[str]] = {}
    own: dict[str, list[str]] = {}
    places: dict[str, str] = {}
    for node in sorted(parents, key=lambda node: _order(_number(graph, node) or node)):
        _name(scene, node)
        found = [t for t in linked(graph, node, {"eli:description"}) if scene.names(t.object)]
        if chosen := _english(found):
            texts = (scene.names(triple.object) for triple in chosen)
            # The passage that leads into the points goes last, next to them.
            own[node] = sorted(texts, key=lambda text: (text.endswith(":"), text))
            places[node] = chosen[0].place
            children.setdefault(parents[node], []).append(node)
            for triple in found:
                graph.remove(triple)
                if triple not in chosen:
                    graph.add(triple._replace(predicate=_SAYS))

    def passages(node: str, level: int = 0) -> list[str]:
        points = children.get(node, []) if level < _MAX_LEVELS else []
        listed = [_mark(graph, p) + " […] ".join(passages(p, level + 1)) for p in points]
        return [*own[node][:-1], scene.bounded(" ".join([own[node][-1], *listed]), node)]

    for node in own:
        parent, mark = parents[node], _mark(graph, node)
        is_unordered = any(own[each][1:] for each in (node, *children.get(node, ())))
        where = places[node], _UNORDERED * is_unordered
        for text in (passage.removesuffix(";") for passage in passages(node)):
            if parent in own:
                before, after = ("[…] " * (children[parent][end] != node) for end in (0, -1))
                after = "[…]" if own[parent][1:] else after
                text = f"{own[parent][-1]} {before}{mark}{text} {after}".strip()
            elif parent in parents:
                graph.add(Triple(parent, _SAYS, Literal(mark + text), *where))
            graph.add(Triple(node, _SAYS, Literal(text), *where))
    for parent in parents:
        for link in graph.about(parent):
            is_quoted = link.object in own and parents.get(str(link.object)) == parent
            if is_quoted and scene.names.predicate(link.predicate).startswith("has "):
                graph.remove(link)
                scene.ledger.skipped['"part of" links that follow from others'] += 1
    return bool(parents)


def _name(scene: Scene, node: str) -> None:
    """A heading goes with its number: "Chapter I (General provisions)"."""
    names, label = scene.names, spaced(scene.names(node))
    numbers = linked(scene.graph, node, {"eli:title_alternative"})
    if len(numbers) == 1 and (number := spaced(names(numbers[0].object))) not in (label, ""):
        scene.graph.remove(numbers[0])
        scene.ledger.aliases[names.id(node)] |= {number, label}
        label = f"{number} ({label})"
    names.rename(node, label[0].upper() + label[1:])


def _english(found: list[Triple]) -> list[Triple]:
    texts = [(t, t.object) for t in found if isinstance(t.object, Literal)]
    return [t for t, text in texts if not text.is_foreign] or [t for t, _ in texts[:1]]


def _mark(graph: Graph, node: str) -> str:
    return f"({number}) " if (number := _number(graph, node)) else ""


def _nearest_parents(scene: Scene) -> dict[str, str]:
    """Files link a point to its article, section, chapter and law. The nearest link is enough."""
    graph = scene.graph
    above = {
        node: {t.object: t for t in links if isinstance(t.object, str)}
        for node in graph.subjects
        if (links := linked(graph, node, {"eli:is_part_of"}))
    }
    parents = {}
    for node, holders in above.items():
        if not holders:
            continue
        parent = parents[node] = max(holders, key=lambda each: len(above.get(each, ())))
        implied = set(above.get(parent, ()))
        if not linked(graph, node, {"eli:description"}):
            # An article still says which law it belongs to.
            implied &= above.keys()
        for link in graph.about(node):
            is_upward = key(link.predicate).startswith("is part of") and link != holders[parent]
            if is_upward and (link.object == parent or link.object in implied):
                graph.remove(link)
                scene.ledger.skipped['"part of" links that follow from others'] += 1
    return parents


def _number(graph: Graph, node: str) -> str:
    values = [t.object for t in linked(graph, node, {"eli:number"})]
    return next((literals.text(v) for v in values if isinstance(v, Literal)), "")


def _order(number: str) -> tuple[int, str]:
    return len(number), number
