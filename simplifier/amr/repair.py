"""Mends the two faults that section 4.1 of the thesis names: cycles and dangling references."""

from collections import defaultdict
from dataclasses import replace

from simplifier.amr.graph import Amr
from simplifier.amr.layout import is_inverse


def repaired(amr: Amr) -> tuple[Amr, list[str]]:
    """The graph without its faulty edges, and a note for each. A sound graph comes back as it is.

    Inverse roles count in their true direction, so "the boy who wants to go" is no cycle.
    """
    variables = {node.variable for node in amr.nodes}
    below: dict[str, set[str]] = defaultdict(set)
    faults: dict[int, str] = {}
    # Defining edges go first. They form a tree, so no node is ever cut off.
    for at, edge in sorted(enumerate(amr.edges), key=lambda item: not item[1].defines):
        if edge.constant:
            continue
        ends = (edge.source, edge.target)
        upper, lower = reversed(ends) if is_inverse(edge.role) else ends
        if not variables.issuperset(ends):
            faults[at] = "it refers to a node that does not exist"
        elif _leads(below, lower, upper):
            faults[at] = "it closes a cycle"
        else:
            below[upper].add(lower)
    notes = [
        f"removed {edge.source} {edge.role} {edge.target}: {faults[at]}"
        for at, edge in enumerate(amr.edges)
        if at in faults
    ]
    edges = tuple(edge for at, edge in enumerate(amr.edges) if at not in faults)
    return replace(amr, edges=edges), notes


def _leads(below: dict[str, set[str]], start: str, goal: str) -> bool:
    seen, waiting = {start}, [start]
    while waiting:
        fresh = below[waiting.pop()] - seen
        seen |= fresh
        waiting += fresh
    return goal in seen
