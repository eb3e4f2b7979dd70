"""Takes examples through each system and the judge, in batches that a later run can reuse."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from simplifier.evaluation.columns import Column, Counts, Estimate, estimates, ratio
from simplifier.evaluation.examples import Example, Output, System, Task
from simplifier.evaluation.judge import SUPPORTED, Judge
from simplifier.facts import digest
from simplifier.progress import progress

BATCH = 50

_SUPPORT = Column(
    "Supported", "Share of sentences that the judge supports", ratio("supported", "judged"), 3
)


@dataclass(frozen=True, slots=True)
class Verdict:
    """A sentence, with the judge's chance that the premise entails it."""

    chance: float
    premise: str
    sentence: str


@dataclass(frozen=True, slots=True)
class Finding:
    """`doubts` has every sentence that the judge does not support, worst first."""

    system: str
    signature: str
    figures: dict[str, Estimate]
    texts: list[str]
    doubts: list[Verdict]


@dataclass(frozen=True, slots=True)
class _Row:
    text: str
    counts: Counts
    verdicts: list[Verdict]


def columns_of(task: Task) -> list[Column]:
    return [*task.columns, _SUPPORT]


def evaluate(
    task: Task,
    names: Sequence[str],
    examples: Sequence[Example],
    judge: Judge,
    judged: int,
    folder: Path,
) -> list[Finding]:
    """The first `judged` examples go to the judge. `folder` keeps each finished batch."""
    rows: dict[str, list[_Row]] = {name: [] for name in names}
    with progress("Evaluating", len(examples) * len(names)) as advance:
        # Batches come first, so that the systems find one another's answers in the models' memory.
        for start in range(0, len(examples), BATCH):
            batch = examples[start : start + BATCH]
            for name in names:
                rows[name] += _rows(task, task.systems[name], batch, judge, judged - start, folder)
                advance(len(batch))
    return [_finding(task, name, rows[name]) for name in names]


def _rows(
    task: Task, system: System, batch: Sequence[Example], judge: Judge, judged: int, folder: Path
) -> list[_Row]:
    given = [asdict(example) for example in batch]
    made = _kept(folder, [system.signature, given], lambda: list(map(asdict, system.run(batch))))
    outputs = [Output(**output) for output in made]
    counts = _kept(folder, [task.signature, given, made], partial(task.measure, batch, outputs))
    asked = [
        [(task.premise(example, s), s) for s in task.sentences(example, output.text)]
        if at < judged
        else []
        for at, (example, output) in enumerate(zip(batch, outputs, strict=True))
    ]
    chances = _kept(folder, [judge.signature, asked], partial(_ask, judge, asked))
    return [
        _Row(
            output.text,
            {**output.counts, **counts[at]},
            [Verdict(chance, *pair) for chance, pair in zip(chances[at], asked[at], strict=True)],
        )
        for at, output in enumerate(outputs)
    ]


def _ask(judge: Judge, asked: list[list[tuple[str, str]]]) -> list[list[float]]:
    """A sentence that is its own premise needs no question."""
    open_ = [pair for pairs in asked for pair in pairs if pair[0] != pair[1]]
    answers = dict(zip(open_, judge(open_), strict=True))
    return [[answers.get(pair, 1.0) for pair in pairs] for pairs in asked]


def _kept(folder: Path, key: object, compute: Callable[[], list[Any]]) -> list[Any]:
    """A file is named for all that went into it, so other settings or data never find it."""
    path = folder / f"{digest(version('plaingraph'), key)}.json"
    if not path.exists():
        unfinished = path.with_suffix(".unfinished")
        unfinished.write_text(json.dumps(compute()), "utf-8")
        unfinished.replace(path)
    return list(json.loads(path.read_text("utf-8")))


def _finding(task: Task, name: str, rows: list[_Row]) -> Finding:
    counts = [
        {
            **row.counts,
            "rows": 1,
            "judged": len(row.verdicts),
            "supported": sum(verdict.chance > SUPPORTED for verdict in row.verdicts),
        }
        for row in rows
    ]
    doubts = [v for row in rows for v in row.verdicts if v.chance <= SUPPORTED]
    return Finding(
        system=name,
        signature=task.systems[name].signature,
        figures=estimates(counts, columns_of(task)),
        texts=[row.text for row in rows],
        doubts=sorted(doubts, key=lambda verdict: verdict.chance),
    )
