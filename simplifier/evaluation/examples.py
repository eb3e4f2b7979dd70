"""What an evaluation takes, and what it makes of each example."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from simplifier.evaluation.columns import Column
from simplifier.facts import Fact


@dataclass(frozen=True, slots=True)
class Example:
    """With a `source` it is a text to split, and otherwise a graph to simplify."""

    facts: tuple[Fact, ...] = ()
    source: str = ""
    references: tuple[str, ...] = ()
    outputs: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Output:
    """One system's text for one example, with the text that it began from.

    `counts` has what only the system knows, such as its operations.
    """

    text: str
    first: str
    counts: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class System:
    signature: str
    run: Callable[[Sequence[Example]], list[Output]]


class Task(Protocol):
    @property
    def signature(self) -> str:
        """Names the models that measure."""

    @property
    def systems(self) -> Mapping[str, System]: ...

    @property
    def columns(self) -> Sequence[Column]: ...

    def measure(
        self, examples: Sequence[Example], outputs: Sequence[Output]
    ) -> list[dict[str, float]]:
        """For each output, the counts from which the columns are made."""

    def sentences(self, example: Example, text: str) -> Sequence[str]: ...

    def premise(self, example: Example, sentence: str) -> str:
        """What the judge takes to be true."""
