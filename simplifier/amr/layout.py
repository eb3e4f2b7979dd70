"""Hangs nodes and edges from a top, as PENMAN needs, turning edges round where it must."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from penman.models.amr import model

from simplifier.amr.graph import Amr, Edge


def is_inverse(role: str) -> bool:
    """True of ":ARG0-of", but not of ":consist-of"."""
    return role.endswith("-of") and bool(model.is_role_inverted(role))


def turned(edge: Edge) -> Edge:
    role = edge.role.removesuffix("-of") if is_inverse(edge.role) else edge.role + "-of"
    return replace(edge, source=edge.target, role=role, target=edge.source)


def laid_out(amr: Amr, top: str, edges: Sequence[Edge]) -> Amr:
    """The graph of these edges, in written order, with one defining edge for each node."""
    nodes = {node.variable: node for node in amr.nodes}
    edges = list(edges)
    links = [at for at, edge in enumerate(edges) if not edge.constant and edge.target in nodes]
    reached, defining = {top}, set()
    while links := [at for at in links if not {edges[at].source, edges[at].target} <= reached]:
        # The written layout is kept where it can be. Turning an edge is the last resort.
        forward = [at for at in links if edges[at].source in reached]
        backward = [at for at in links if edges[at].target in reached]
        chosen = [at for at in forward if edges[at].defines] or forward[:1] or backward[:1]
        if not chosen:
            break
        for at in chosen:
            if not forward:
                edges[at] = turned(edges[at])
            if edges[at].target not in reached:
                reached.add(edges[at].target)
                defining.add(at)
    outgoing: dict[str, list[Edge]] = defaultdict(list)
    for at, edge in enumerate(edges):
        if edge.source not in reached:
            raise ValueError("The graph is not connected.")
        outgoing[edge.source].append(replace(edge, defines=at in defining))

    def written(variable: str) -> Iterator[Edge]:
        for edge in outgoing[variable]:
            yield edge
            if edge.defines:
                yield from written(edge.target)

    ordered = tuple(written(top))
    variables = [top, *(edge.target for edge in ordered if edge.defines)]
    return replace(amr, top=top, nodes=tuple(nodes[v] for v in variables), edges=ordered)
