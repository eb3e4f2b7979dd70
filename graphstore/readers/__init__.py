"""Reads files into facts. A file is read whole before any of it is stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from graphstore.readers.json_lines import read_json_lines
from graphstore.readers.source import Input
from graphstore.readers.tables import read_table
from simplifier.errors import InputError
from simplifier.facts import Fact, Topic, as_facts

__all__ = ["Contents", "Input", "read_graph", "read_topics"]

MAX_GRAPH_FACTS = 1_000_000

_READERS = {
    ".csv": read_table,
    ".tsv": read_table,
    ".txt": read_table,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
}


@dataclass(frozen=True, slots=True)
class Contents:
    facts: tuple[Fact, ...]
    skipped: int
    notes: tuple[str, ...]


def _records(path: Path) -> Iterator[Fact | Input]:
    reader = _READERS.get(Path(path.name.lower().removesuffix(".gz")).suffix)
    if reader is None:
        raise InputError(f"Cannot read {path.name}: its name must end in .csv, .tsv or .jsonl.")
    count = 0
    for record in reader(path):
        count += len(record.facts) if isinstance(record, Input) else 1
        if count > MAX_GRAPH_FACTS:
            raise InputError(f"{path.name} has more than {MAX_GRAPH_FACTS:,} facts. Split it.")
        yield record
    if not count:
        raise InputError(f"{path.name} has no facts in it.")


def read_graph(paths: Sequence[Path]) -> Contents:
    """All the facts of these files, as one graph."""
    rows = [
        fact
        for path in paths
        for record in _records(path)
        for fact in (record.facts if isinstance(record, Input) else [record])
    ]
    if not rows:
        raise InputError("Name at least one file to import.")
    facts = as_facts(rows)
    repeats = len(rows) - len(facts)
    notes = (f"{repeats:,} of the rows repeated an earlier fact.",) if repeats else ()
    return Contents(facts, repeats, notes)


def read_topics(path: Path, *, limited: bool = True) -> list[Input]:
    """A batch's lines, or a whole file of triples as one. If `limited`, each must fit one text."""
    records = list(_records(path))
    inputs = [record for record in records if isinstance(record, Input)]
    if inputs and len(inputs) < len(records):
        stray = next(record for record in records if isinstance(record, Fact))
        raise InputError(f'{stray.place} has no "triples" key, but other lines have one.')
    if not inputs:
        inputs = [Input(tuple(r for r in records if isinstance(r, Fact)), place=path.name)]
    inputs = [replace(item, facts=as_facts(item.facts)) for item in inputs]
    for item in inputs if limited else []:
        try:
            Topic(item.facts)
        except InputError as error:
            raise InputError(f"{item.place}: {error}") from error
    return inputs
