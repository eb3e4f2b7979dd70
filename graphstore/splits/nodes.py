"""Converts between sentences and AMR graphs, and their nodes and relationships."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from graphstore.nodes import Properties
from simplifier.amr.graph import Amr, Edge, Node, Part, Token
from simplifier.splitting.records import SplitSentence

_TOKEN_LISTS = {f"token_{field.name}": field.name for field in fields(Token)}


def segment_key(run: str, path: Sequence[int]) -> str:
    return f"{run}/{'.'.join(map(str, path))}"


def segment_properties(run: str, sentence: SplitSentence) -> dict[str, Any]:
    return {
        "key": segment_key(run, sentence.path),
        "path": list(sentence.path),
        "text": sentence.text,
        "origin": sentence.origin,
        "reason": sentence.reason or None,
        "root": sentence.part.root if sentence.part else None,
        "edges": list(sentence.part.edges) if sentence.part else None,
    }


def sentence_from(node: Properties) -> SplitSentence:
    part = Part(node["root"], tuple(node["edges"])) if "root" in node else None
    path = tuple(node["path"])
    return SplitSentence(node["text"], node["origin"], path, node.get("reason", ""), part)


def amr_row(segment: str, amr: Amr) -> dict[str, Any]:
    """Each use of a constant has a node of its own, after those of the variables."""
    places = {node.variable: at for at, node in enumerate(amr.nodes)}
    nodes: list[dict[str, Any]] = [
        {"position": at, "variable": n.variable, "concept": n.concept, "anchors": list(n.anchors)}
        for at, n in enumerate(amr.nodes)
    ]
    edges = []
    for at, edge in enumerate(amr.edges):
        target = None if edge.constant else places.get(edge.target)
        if target is None:
            target = len(nodes)
            nodes.append({"position": target, "value": edge.target})
        properties = {
            "position": at,
            "role": edge.role,
            "constant": edge.constant,
            "defines": edge.defines,
            "anchors": list(edge.anchors),
        }
        edges.append({"source": places[edge.source], "target": target, "properties": properties})
    tokens = {key: [getattr(t, name) for t in amr.tokens] for key, name in _TOKEN_LISTS.items()}
    return {
        "segment": segment,
        "properties": {"sentence": amr.sentence, **tokens},
        "top": places[amr.top],
        "nodes": nodes,
        "edges": edges,
    }


def amr_from(row: Any) -> Amr:
    names = [node.get("variable", node.get("value")) for node in row["nodes"]]
    nodes = tuple(
        Node(node["variable"], node["concept"], tuple(node["anchors"]))
        for node in row["nodes"]
        if "variable" in node
    )
    edges = tuple(
        Edge(
            source=names[edge["source"]],
            role=edge["role"]["role"],
            target=names[edge["target"]],
            constant=edge["role"]["constant"],
            defines=edge["role"]["defines"],
            anchors=tuple(edge["role"]["anchors"]),
        )
        for edge in row["edges"]
    )
    columns = [row["amr"][key] for key in _TOKEN_LISTS]
    tokens = tuple(Token(*values) for values in zip(*columns, strict=True))
    return Amr(row["top"], nodes, edges, row["amr"]["sentence"], tokens)
