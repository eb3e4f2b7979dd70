"""A training run's examples, its settings and its folder, which holds one run and no text."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from simplifier.errors import ConflictError, InputError, TooLargeError
from simplifier.facts import Fact
from simplifier.models import hub

FEWEST_EXAMPLES = 10
MOST_EXAMPLES = 200_000
_MOST_HELD_OUT = 200
_LOCK = "training.lock"
_UNFINISHED = "training.tmp"

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Example:
    """Facts, and texts that each state them."""

    facts: tuple[Fact, ...]
    texts: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Settings:
    base: str = hub.NARRATOR
    epochs: int = 3
    learning_rate: float = 1e-3
    seed: int = 0
    rank: int = 8
    batch: int = 8

    def __post_init__(self) -> None:
        if not 1 <= self.epochs <= 100:
            raise InputError("The number of epochs is from 1 to 100.")
        if not 0 < self.learning_rate <= 1:
            raise InputError("The learning rate is above 0 and at most 1.")
        if not 0 <= self.seed < 2**63:
            raise InputError("The seed is a whole number from 0 that fits 64 bits.")


@dataclass(slots=True)
class Report:
    """`figures` has, for each measure of the held-out examples, its value before and after."""

    data: str
    counts: dict[str, int] = field(default_factory=dict)
    figures: dict[str, list[float]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Run:
    """`kind` is narrator or realiser. `mark` is a digest of the data."""

    folder: Path
    kind: str
    settings: Settings
    options: dict[str, Any]
    mark: str

    @property
    def identity(self) -> dict[str, Any]:
        return {"kind": self.kind, **asdict(self.settings), **self.options, "data": self.mark}

    @contextmanager
    def claimed(self) -> Iterator[Report | None]:
        """Keeps other runs out of the folder. Gives the report, if this run has finished before."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._stored()
            with FileLock(self.folder / _LOCK, timeout=0):
                stored = self._stored()
                if not stored:
                    self.record(None)
                yield Report(**stored["report"]) if stored.get("report") else None
        except Timeout as error:
            raise ConflictError(f"Another command is training in {self.folder}.") from error
        except OSError as error:
            raise InputError(f"Cannot train in {self.folder}: {error.strerror}.") from error

    def record(self, report: Report | None) -> None:
        content = {**self.identity, "report": report and asdict(report)}
        (self.folder / _UNFINISHED).write_text(json.dumps(content, indent=2) + "\n", "utf-8")
        (self.folder / _UNFINISHED).replace(self.folder / hub.TRAINING_RECORD)

    def _stored(self) -> dict[str, Any]:
        """A run that failed before its first checkpoint has left nothing worth guarding."""
        held = {path.name for path in self.folder.iterdir()} - {_LOCK, _UNFINISHED}
        stored = hub.training_record(str(self.folder))
        if held and not stored:
            raise ConflictError(f"{self.folder} holds other files. Name a new or empty folder.")
        if held <= {hub.TRAINING_RECORD}:
            return {}
        if changed := [name for name, value in self.identity.items() if stored.get(name) != value]:
            raise ConflictError(
                f"{self.folder} holds another run, which differs in its "
                f"{', '.join(changed).replace('_', ' ')}. Name a new folder, or delete that one."
            )
        return stored


def require_size(count: int, what: str) -> None:
    if count < FEWEST_EXAMPLES:
        raise InputError(f"Training needs at least {FEWEST_EXAMPLES} {what}, and has {count}.")
    if count > MOST_EXAMPLES:
        raise TooLargeError(f"Training takes at most {MOST_EXAMPLES:,} {what}, not {count:,}.")


def held_apart(items: Sequence[Item], seed: int) -> tuple[list[Item], list[Item]]:
    """What to train on, and a tenth to measure with."""
    shuffled = Random(seed).sample(items, len(items))
    cut = min(_MOST_HELD_OUT, math.ceil(len(items) / 10))
    return shuffled[cut:], shuffled[:cut]
