"""The realiser for graphs without anchors. It words all of a part, or none of it."""

import re
from collections.abc import Container, Sequence

from simplifier.amr.graph import Amr, Part
from simplifier.amr.masks import masked, unmasked
from simplifier.amr.notation import part_graph
from simplifier.amr.unanchored.clauses import Clauses
from simplifier.amr.unanchored.hints import Hints
from simplifier.amr.unanchored.items import UnwordableError, items_of

MAX_NODES = 60


class GraphRealiser:
    signature = "graph-rules:1"

    def realise(self, splits: Sequence[tuple[Amr, Sequence[Part]]]) -> list[list[str] | None]:
        return [_sentences(amr, parts) for amr, parts in splits]


def _sentences(amr: Amr, parts: Sequence[Part]) -> list[str] | None:
    sentences: list[str] = []
    known: set[str] = set()
    for part in parts:
        graph = part_graph(amr, part)
        try:
            sentence = _sentence(graph, amr.sentence, known)
        except UnwordableError:
            return None
        if amr.top in known and graph.top == amr.top and sentences[0].startswith("But "):
            sentence = _finished(sentence.removeprefix("But "))
        sentences.append(sentence)
        known |= {node.variable for node in graph.nodes}
    return sentences


def _sentence(graph: Amr, source: str, known: Container[str] = ()) -> str:
    if len(graph.nodes) > MAX_NODES:
        raise UnwordableError("too many nodes")
    graph, names = masked(graph)
    items = items_of(graph, known)
    clauses, top = Clauses(Hints(source, names), items), items[0]
    tops = top.take_numbered(":snt") if top.concept == "multi-sentence" else [top]
    text = " ".join(_finished(clauses.sentence(each)) for each in tops)
    # Each rule takes the edges that it words, so any that remain would be lost.
    if left := [role for item in items for role, _ in item.links]:
        raise UnwordableError(f"no rule for {left[0]}")
    if re.search(r"\b(?!that)([a-z]+) \1\b", text):
        raise UnwordableError("two rules gave the same word")
    if not (whole := unmasked(text, names)):
        raise UnwordableError("a name was lost")
    return re.sub(r"(?<!\.)\.\.$", ".", whole)


def _finished(text: str) -> str:
    text = re.sub(r",( ?,)+", ",", " ".join(text.split())).replace(" ,", ",").strip(", ")
    first = text.partition(" ")[0]
    return (text[0].upper() + text[1:] if first.islower() else text).removesuffix(".") + "."
