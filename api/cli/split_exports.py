"""What `export` writes for a split run."""

import sys
from contextlib import suppress
from dataclasses import replace

from api.cli.formats import print_pieces
from api.cli.splits import print_split
from graphstore import Store
from simplifier.errors import InputError
from simplifier.splitting.records import SplitResult


def export_split(store: Store, name: str, format: str) -> None:
    from graphstore.writers import splits

    if format in ("text", "json"):
        print_split(_result(store, name), as_json=format == "json")
    elif format == "markdown":
        print_pieces(splits.as_markdown(_result(store, name), store.splits.snapshot(name)))
    elif format == "csv":
        print_pieces(splits.as_csv(_result(store, name)))
    elif format == "penman":
        print_pieces(splits.as_penman(store.splits.graphs(name)))
    elif format == "penman-parts":
        print_pieces(splits.as_penman_parts(store.splits.why(name)))
    elif format == "prov":
        _write_history(store, name.partition(".")[0])
    else:
        raise InputError(f"A split run has no facts to write as {format}. Try --format penman.")


def _write_history(store: Store, run: str) -> None:
    from graphstore.writers.provenance import write_split_history

    steps, result = store.history(run), None
    with suppress(InputError):  # A run that was stopped has a history but no result.
        result = store.splits.result(run)
    write_split_history(steps, store.splits.snapshot, result, sys.stdout.buffer)


def _result(store: Store, name: str) -> SplitResult:
    """The run's result, or what it would have been had the run ended at this snapshot."""
    chosen = store.splits.result(name.partition(".")[0])
    if name in (chosen.run, chosen.snapshot):
        return chosen
    from simplifier.scoring.readability import reading_grade

    stored = store.splits.snapshot(name)
    return replace(
        chosen,
        snapshot=stored.id,
        text=stored.text,
        sentences=stored.sentences,
        scores=stored.scores,
        grade=reading_grade("\n\n".join(sentence.text for sentence in stored.sentences)),
        notes=(*chosen.notes, f"This is snapshot {stored.id}. The run chose {chosen.snapshot}."),
    )
