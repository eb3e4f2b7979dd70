"""Sub-graph selection as section 4.4 of the thesis gives it. It knows nothing of scope."""

import re
from collections import defaultdict

from simplifier.amr.graph import Amr, Part
from simplifier.amr.layout import is_inverse

_FEWEST_NODES = 3
_JOINERS = ("and", "multi-sentence")


def published_parts(amr: Amr) -> tuple[Part, ...]:
    """A part for each verb, with its arguments and their attributes, in written order.

    A verb that is another's argument stays there as a bare concept. A part of fewer than three
    nodes joins its largest parent. The graph must be repaired.
    """
    verbs = {node.variable for node in amr.nodes if re.search(r".-\d\d$", node.concept)}
    owned: dict[str, list[tuple[int, str | None]]] = defaultdict(list)
    for at, edge in enumerate(amr.edges):
        if edge.constant:
            owned[edge.source].append((at, None))
        elif is_inverse(edge.role) and edge.target in verbs:
            owned[edge.target].append((at, edge.source))
        else:
            owned[edge.source].append((at, edge.target))

    def gathered(root: str) -> tuple[set[str], set[int]]:
        nodes, edges, waiting = {root}, set(), [root]
        while waiting:
            for at, other in owned[waiting.pop()]:
                edges.add(at)
                if other is not None and other not in nodes:
                    nodes.add(other)
                    waiting += [] if other in verbs else [other]
        return nodes, edges

    roots = verbs | _tops(amr)
    parts = {n.variable: gathered(n.variable) for n in amr.nodes if n.variable in roots}
    for root in reversed(list(parts)):
        nodes, edges = parts[root]
        if len(nodes) >= _FEWEST_NODES:
            continue
        above = {root} | {e.source for e in amr.edges if e.defines and e.target == root}
        parents = [other for other in parts if other != root and parts[other][0] & above]
        if parents:
            largest = parts[max(parents, key=lambda other: len(parts[other][0]))]
            if largest[0] & nodes:
                largest[0].update(nodes)
                largest[1].update(edges)
                del parts[root]
    # A top that is no verb needs no sentence if a verb's part already says all of it.
    for root in [root for root in parts if root not in verbs]:
        nodes, edges = parts[root]
        if any(nodes <= n and edges <= e for other, (n, e) in parts.items() if other != root):
            del parts[root]
    return tuple(Part(root, tuple(sorted(edges))) for root, (_, edges) in parts.items())


def _tops(amr: Amr) -> set[str]:
    """The top, or what it joins. The thesis gives a bare "and" no parent to be added to."""
    concept = next(node.concept for node in amr.nodes if node.variable == amr.top)
    joined = {
        edge.target
        for edge in amr.edges
        if edge.source == amr.top and not edge.constant and re.match(r":(op|snt)\d", edge.role)
    }
    return joined if joined and concept in _JOINERS else {amr.top}
