"""AMRBART's linear form of a graph, in which `<pointer:N>` stands for each variable."""

import re
from collections.abc import Sequence
from dataclasses import replace

from simplifier.amr.graph import Amr, Unparsed
from simplifier.amr.notation import quoted, read_penman, unquoted
from simplifier.amr.syntax import SYMBOL
from simplifier.errors import InputError

_POINTER = re.compile(r"<pointer:(\d{1,4})>")


def linear_items(amr: Amr) -> list[str]:
    """Depth first, as written. The graph must be laid out, as `part_graph` leaves it."""
    concepts = {node.variable: node.concept for node in amr.nodes}
    pointers = {variable: f"<pointer:{number}>" for number, variable in enumerate(concepts)}

    def items(variable: str) -> list[str]:
        written = ["(", pointers[variable], concepts[variable]]
        for edge in amr.edges:
            if edge.source == variable:
                target = edge.target if edge.constant else pointers[edge.target]
                written += [edge.role, *(items(edge.target) if edge.defines else [target])]
        return [*written, ")"]

    return [re.sub(r"\s", "_", item) for item in items(amr.top)]


def graph_of(items: Sequence[str], sentence: str) -> Amr | Unparsed:
    """A malformed graph is refused. The reference code guesses, or gives "the dog barks"."""
    if "<unk>" in "".join(items):
        return Unparsed("the parser wrote a word that it does not know")
    written: list[str] = []
    for item in items:
        previous = written[-1] if written else ""
        if pointer := _POINTER.fullmatch(item):
            written += [f"z{pointer[1]}", "/"] if previous == "(" else [f"z{pointer[1]}"]
        elif item in ("(", ")") or item.startswith(":"):
            written.append(item)
        elif item.startswith('"'):
            written.append(quoted(unquoted(item)))
        else:
            written.append(item if re.fullmatch(SYMBOL, item) else quoted(item))
    # The end marker came, so only the closing brackets are missing.
    written += ")" * (written.count("(") - written.count(")"))
    try:
        graphs = read_penman(" ".join(written), "")
    except InputError as error:
        return Unparsed(f"the parser wrote a malformed graph: {str(error).partition(': ')[2][:-1]}")
    if len(graphs) != 1:
        return Unparsed(f"the parser wrote {len(graphs)} graphs for one sentence")
    return replace(graphs[0], sentence=sentence)
