"""Writes a run or a snapshot in any format, for the command line and for HTTP."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import IO, Literal

from graphstore.history import run_of
from graphstore.store import Store
from graphstore.writers import results
from graphstore.writers.statements import statements
from graphstore.writers.triples import as_triples
from simplifier.errors import ConflictError, InputError

Format = Literal[
    "text", "markdown", "csv", "json", "triples", "turtle", "prov", "penman", "penman-parts"
]


def write_export(store: Store, name: str, format: str, output: IO[bytes]) -> None:
    """`name` is a run's id or a snapshot's. The RDF library loads only for the formats of RDF."""
    is_split = name in store.splits
    if format == "prov":
        _write_history(store, name, is_split, output)
    elif format == "turtle" and not is_split:
        from graphstore.writers.turtle import write_facts

        write_facts(statements(store.snapshot(name)), output)
    else:
        for piece in (_split_pieces if is_split else _pieces)(store, name, format):
            output.write(piece.encode(errors="backslashreplace"))


def _pieces(store: Store, name: str, format: str) -> Iterable[str]:
    if format == "triples":
        return as_triples(statements(store.snapshot(name)))
    if format.startswith("penman"):
        store.snapshot(name)
        raise InputError(f"{name} has no AMR graphs. Only a run of `split` has them.")
    result = store.result_at(name)
    if format == "json":
        return [json.dumps(result.to_json()), "\n"]
    if format == "text":
        return results.as_text(result)
    return (results.as_markdown if format == "markdown" else results.as_csv)([result])


def _split_pieces(store: Store, name: str, format: str) -> Iterable[str]:
    from graphstore.writers import splits

    if format == "penman":
        return splits.as_penman(store.splits.graphs(name))
    if format == "penman-parts":
        return splits.as_penman_parts(store.splits.why(name))
    if format in ("triples", "turtle"):
        raise InputError(f"A split run has no facts to write as {format}. Try the format penman.")
    result = store.splits.result_at(name)
    if format == "json":
        return [json.dumps(result.to_json()), "\n"]
    if format == "markdown":
        return splits.as_markdown(result, store.splits.snapshot(name))
    return [result.text] if format == "text" else splits.as_csv(result)


def _write_history(store: Store, name: str, is_split: bool, output: IO[bytes]) -> None:
    from graphstore.writers.provenance import write_history, write_split_history

    run = run_of(name)
    if name != run:
        (store.splits if is_split else store).snapshot(name)
    steps, result, split_result = store.history(run), None, None
    with suppress(ConflictError):  # A run that was stopped has a history but no result.
        if is_split:
            split_result = store.splits.result(run)
        else:
            result = store.result(run)
    if is_split:
        write_split_history(steps, store.splits.snapshot, split_result, output)
    else:
        write_history(steps, store.snapshot, result, output)
