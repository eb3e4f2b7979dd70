"""Cuts a PENMAN file into graphs, and refuses the faults that the penman library lets through.

The library stops silently at a stray bracket or a line of prose, and accepts missing concepts,
missing values and a variable that is defined twice.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from simplifier.errors import InputError

MAX_NODES = 300
MAX_EDGES = 1000

SYMBOL = r'[^\s"()/:~#][^\s"()/:~]*+'
STRING = r'"(?:[^"\\\r\n]|\\[^\r\n])*+"'
_TOKEN = re.compile(
    rf"(?P<comment>#.*)|(?P<sign>[()/])|(?:(?P<string>{STRING})|(?P<role>:{SYMBOL})"
    rf"|(?P<symbol>{SYMBOL}))(?:~(?:[a-z]\.?)?\d+(?:,\d+)*)?|(?P<other>\S)"
)
# For each state: what it expects, in words, and the state that each kind of token leads to.
_GRAMMAR = {
    "graph": ('"(" to start a graph, or "#" to start a comment', {"(": "variable"}),
    "variable": ("a variable", {"symbol": "slash"}),
    "slash": ('"/" and a concept', {"/": "concept"}),
    "concept": ("a concept", {"symbol": "role", "string": "role"}),
    "role": ('a role such as ":ARG0", or ")"', {"role": "value", ")": "role"}),
    "value": (
        'a value for the role (put quotation marks round one that holds ":", "/" or a space)',
        {"symbol": "role", "string": "role", "(": "variable"},
    ),
}


@dataclass(slots=True)
class Written:
    """One graph's tokens, without alignments, and the sentence that its comments give."""

    line: int = 0
    sentence: str = ""
    tokens: list[str] = field(default_factory=list)


def written_graphs(text: str, name: str) -> Iterator[Written]:
    graph, state, depth, edges = Written(), "graph", 0, 0
    variables: set[str] = set()

    def fault(line: int, message: str) -> InputError:
        return InputError(f"{name}, line {line}: {message}.")

    for line, kind, token in _tokens(text):
        if kind == "comment":
            # The library would end the sentence at any "::" inside it.
            if state == "graph" and (given := re.search(r"::snt(?:\s(.*)|$)", token)):
                graph.sentence = (given[1] or "").strip()
            continue
        expected, moves = _GRAMMAR[state]
        if kind not in moves:
            unclosed = state == "role" and kind == "("
            hint = f"; the graph from line {graph.line} may lack a bracket" if unclosed else ""
            raise fault(line, f"expected {expected}{hint}")
        if state == "variable":
            if token in variables:
                raise fault(line, f"the variable {token[:40]} is defined twice; rename one")
            variables.add(token)
        edges += kind == "role"
        if len(variables) > MAX_NODES or edges > MAX_EDGES:
            raise fault(line, f"a graph may have {MAX_NODES} nodes and {MAX_EDGES} edges at most")
        graph.line = graph.line or line
        graph.tokens.append(token)
        state = moves[kind]
        depth += (kind == "(") - (kind == ")")
        if not depth:
            yield graph
            graph, state, edges, variables = Written(), "graph", 0, set()
    if depth:
        raise fault(graph.line, 'the graph that starts here is not closed; add ")"')


def _tokens(text: str) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        for match in _TOKEN.finditer(line):
            kind = str(match.lastgroup)
            yield number, match[0] if kind == "sign" else kind, match[kind]
