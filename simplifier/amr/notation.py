"""Reads and writes PENMAN, the notation of AMR graphs."""

import re
from collections import defaultdict
from typing import Any

import penman

from simplifier.amr.graph import Amr, Edge, Node, Part
from simplifier.amr.layout import laid_out
from simplifier.amr.syntax import STRING, SYMBOL, Written, written_graphs

_ATOM = re.compile(f"{SYMBOL}|{STRING}")
_LIKE_A_VARIABLE = re.compile(r"[a-z]\d*|([a-z])\1\d*")
_LITERAL_ROLES = frozenset({":li", ":value", ":wiki", ":mode"})


def read_penman(text: str, name: str) -> list[Amr]:
    """Raises InputError, with `name` and the line, at the first fault.

    A reference to a variable that is never defined is kept, for `repaired` to report.
    """
    return [_graph(written) for written in written_graphs(text, name)]


def to_penman(amr: Amr) -> str:
    """The graph, under a `# ::snt` line if it has a sentence."""
    graph = laid_out(amr, amr.top, amr.edges)
    if len(graph.nodes) < len(amr.nodes):
        raise ValueError("The graph is not connected.")
    concepts = {node.variable: node.concept for node in graph.nodes}
    outgoing = defaultdict(list)
    for edge in graph.edges:
        outgoing[edge.source].append(edge)

    def tree(variable: str) -> tuple[str, list[Any]]:
        branches: list[Any] = [("/", _atom(concepts[variable]))]
        for edge in outgoing[variable]:
            target = tree(edge.target) if edge.defines else _atom(edge.target)
            # Bare, a constant that is spelt like a variable would be read back as one.
            clash = edge.constant and edge.target in concepts
            branches.append((edge.role, quoted(edge.target) if clash else target))
        return variable, branches

    sentence = re.sub(r"[\r\n]+", " ", amr.sentence).strip()
    metadata = {"snt": sentence} if sentence else {}
    return str(penman.format(penman.Tree(tree(graph.top), metadata), indent=4))


def part_graph(amr: Amr, part: Part) -> Amr:
    """The part as a graph of its own. It keeps the variables and anchors, not the sentence."""
    edges = [amr.edges[at] for at in sorted(set(part.edges))]
    graph = laid_out(amr, part.root, _joined_to(part.root, edges))
    return Amr(graph.top, graph.nodes, graph.edges, tokens=amr.tokens)


def _joined_to(root: str, edges: list[Edge]) -> list[Edge]:
    """A part can repeat a subject whose link went to another part. PENMAN cannot write that."""
    links = [{edge.source, edge.target} for edge in edges if not edge.constant]
    reached = {root}
    while more := {name for link in links if link & reached for name in link} - reached:
        reached |= more
    return [edge for edge in edges if edge.source in reached]


def quoted(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", re.sub(r"[\r\n]+", " ", text)) + '"'


def unquoted(atom: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", atom[1:-1]) if re.fullmatch(STRING, atom) else atom


def _atom(text: str) -> str:
    return text if _ATOM.fullmatch(text) else quoted(text)


def _graph(written: Written) -> Amr:
    # Given as one line in a list, so that the library does not break a string at U+2028.
    (tree,) = penman.iterparse([" ".join(written.tokens)])
    concepts = {variable: branches[0][1] for variable, branches in tree.nodes()}
    edges: list[Edge] = []

    def read(variable: str, branches: list[Any]) -> None:
        for role, target in branches[1:]:
            if isinstance(target, tuple):
                edges.append(Edge(variable, role, target[0], defines=True))
                read(*target)
                continue
            literal = role in _LITERAL_ROLES or (concepts[variable] == "name" and role[:3] == ":op")
            reference = target in concepts or (not literal and _LIKE_A_VARIABLE.fullmatch(target))
            edges.append(Edge(variable, role, target, constant=not reference))

    read(*tree.node)
    nodes = tuple(Node(variable, concept) for variable, concept in concepts.items())
    return Amr(tree.node[0], nodes, tuple(edges), written.sentence)
