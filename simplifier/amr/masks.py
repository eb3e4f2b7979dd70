"""Entity masks, from section 4.3 of the thesis: a realiser sees ENTITY1 in place of each name."""

import re
from collections.abc import Mapping
from dataclasses import replace

from simplifier.amr.graph import Amr, Edge
from simplifier.amr.notation import quoted, unquoted

_MASK = re.compile(r"ENTITY\d+")


def masked(amr: Amr) -> tuple[Amr, dict[str, str]]:
    """The graph with one mask for each name and no `:wiki`, and the name behind each mask."""
    name_nodes = {node.variable for node in amr.nodes if node.concept == "name"}
    words: dict[str, list[Edge]] = {}
    for edge in amr.edges:
        if edge.constant and edge.source in name_nodes and re.fullmatch(r":op\d{1,4}", edge.role):
            words.setdefault(edge.source, []).append(edge)
    masks: dict[str, str] = {}
    edges = []
    for edge in amr.edges:
        own = words.get(edge.source, [])
        if own and edge is own[0]:
            ordered = sorted(own, key=lambda word: int(word.role[3:]))
            name = " ".join(unquoted(word.target) for word in ordered)
            mask = masks.setdefault(name, f"ENTITY{len(masks) + 1}")
            edges.append(replace(edge, role=":op1", target=quoted(mask)))
        elif edge not in own and not (edge.role == ":wiki" and edge.constant):
            edges.append(edge)
    return replace(amr, edges=tuple(edges)), {mask: name for name, mask in masks.items()}


def unmasked(text: str, names: Mapping[str, str]) -> str | None:
    """The text with its names back, or None if it lost a mask or made one up."""
    if set(_MASK.findall(text)) != set(names):
        return None
    return _MASK.sub(lambda mask: names[mask[0]], text)
