"""A sentence's AMR graph, the parts that splitting makes of it, and who works on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Token:
    """A word of the sentence, with what a realiser needs. `head` is an index into the tokens."""

    text: str
    start: int
    lemma: str
    tag: str
    dependency: str
    head: int
    entity: str = ""


@dataclass(frozen=True, slots=True)
class Node:
    """`anchors` are indexes into the graph's tokens."""

    variable: str
    concept: str
    anchors: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Edge:
    """An edge as PENMAN writes it, so `role` may be inverse, as in ":ARG0-of".

    `target` is a variable, or a `constant` with its quotes. Of the edges to one variable, the one
    that `defines` it is where PENMAN gives its concept. The others are re-entrancies.
    """

    source: str
    role: str
    target: str
    constant: bool = False
    defines: bool = False
    anchors: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Amr:
    """The edges of a node stand in their written order. With no `tokens` there are no anchors."""

    top: str
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    sentence: str = ""
    tokens: tuple[Token, ...] = ()


@dataclass(frozen=True, slots=True)
class Part:
    """The sub-graph for one new sentence. `edges` are indexes into the whole graph's edges.

    An edge may be read against its written direction, and several parts may share one.
    """

    root: str
    edges: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Unparsed:
    """Why a sentence has no graph. It does not stop the rest of its batch."""

    reason: str


class Parser(Protocol):
    @property
    def signature(self) -> str: ...

    def parse(self, sentences: Sequence[str]) -> list[Amr | Unparsed]: ...


class Realiser(Protocol):
    @property
    def signature(self) -> str: ...

    def realise(self, splits: Sequence[tuple[Amr, Sequence[Part]]]) -> list[list[str] | None]:
        """For each graph, a sentence for each of its parts, or None if one cannot be worded."""
        ...
