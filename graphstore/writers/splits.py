"""Split runs as Markdown, CSV and PENMAN."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import groupby

from graphstore.splits import SplitSnapshot, SplitTrace
from graphstore.writers.results import bullets, escaped, visible
from graphstore.writers.spreadsheets import csv_row
from simplifier.amr.graph import Amr
from simplifier.amr.notation import part_graph, to_penman
from simplifier.splitting.records import SplitResult


def as_markdown(result: SplitResult, snapshot: SplitSnapshot) -> Iterator[str]:
    """A table for review: each source sentence beside what became of it."""
    title = f"Run {result.run}" if result.id is None else f"Input {result.id}"
    yield f"## {escaped(title)}\n\n| Source | Result |\n| --- | --- |\n"
    for source, lineages in groupby(snapshot.lineages, key=lambda lineage: lineage[-1]):
        made = [lineage[0] for lineage in lineages]
        said = "*Unchanged*" if made == [source] else escaped(" ".join(s.text for s in made))
        yield f"| {escaped(source.text)} | {said} |\n"
    if result.notes:
        yield f"\n### Notes\n\n{bullets(result.notes)}\n"
    yield f"\nReading grade {result.grade}, from {result.original_grade}. Run {result.run}.\n"


def as_csv(result: SplitResult) -> Iterator[str]:
    scores = asdict(result.scores)
    yield csv_row(["id", "run", "text", "notes", "source", "grade", "original_grade", *scores])
    cells = [result.id, result.run, result.text, "\n".join(result.notes), result.source]
    yield visible(csv_row([*cells, result.grade, result.original_grade, *scores.values()]))


def as_penman(graphs: Mapping[int, Amr]) -> Iterator[str]:
    """The whole graph of each source sentence."""
    return (visible(to_penman(amr)) + "\n\n" for amr in graphs.values())


def as_penman_parts(traces: Sequence[SplitTrace]) -> Iterator[str]:
    """The sub-graph of each sentence of a snapshot, under that sentence."""
    for trace in traces:
        if graph := sub_graph(trace):
            yield visible(to_penman(replace(graph, sentence=trace.sentence.text))) + "\n\n"


def sub_graph(trace: SplitTrace) -> Amr | None:
    if trace.amr is None:
        return None
    part = trace.sentence.part
    return part_graph(trace.amr, part) if part else replace(trace.amr, sentence="")
