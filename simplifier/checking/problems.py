"""What the checker reports."""

from dataclasses import dataclass
from typing import Any, Literal

from simplifier.facts import Fact

Kind = Literal["value", "name", "negation", "modality", "claim", "direction", "added", "omitted"]


@dataclass(frozen=True, slots=True)
class Problem:
    """`span` counts characters of the text. Something that is missing may have none."""

    kind: Kind
    message: str
    span: tuple[int, int] | None = None
    fact: Fact | None = None


@dataclass(frozen=True, slots=True)
class Verdict:
    text: str
    problems: tuple[Problem, ...]

    @property
    def faithful(self) -> bool:
        return not self.problems

    def to_json(self) -> dict[str, Any]:
        return {"faithful": self.faithful, "problems": list(map(self._problem, self.problems))}

    def _problem(self, problem: Problem) -> dict[str, Any]:
        start, end = problem.span or (None, None)
        return {
            "kind": problem.kind,
            "message": problem.message,
            "start": start,
            "end": end,
            "quote": self.text[start:end] if problem.span else None,
            "fact": problem.fact.to_json() if problem.fact else None,
        }
