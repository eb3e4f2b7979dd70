"""The command that writes a run or a snapshot out. It loads no model."""

import sys
from dataclasses import replace
from enum import StrEnum
from typing import Annotated

import typer

from api.cli.formats import print_pieces, print_results
from api.cli.options import Workspace
from api.cli.split_exports import export_split
from graphstore import Store
from graphstore.writers.statements import statements
from graphstore.writers.triples import as_triples
from simplifier.errors import InputError, NotFoundError
from simplifier.records import Omission, Result


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    CSV = "csv"
    JSON = "json"
    TRIPLES = "triples"
    TURTLE = "turtle"
    PROV = "prov"
    PENMAN = "penman"
    PENMAN_PARTS = "penman-parts"


def export(
    name: Annotated[str, typer.Argument(metavar="RUN_OR_SNAPSHOT", help="Its id.")],
    format: Annotated[
        Format,
        typer.Option(
            case_sensitive=False,
            help="The result as text, markdown, csv or json; its facts as triples or turtle; "
            "or the run's history as prov. A split run has penman and penman-parts for its "
            "graphs, and no facts.",
        ),
    ] = Format.TEXT,
    workspace: Workspace = "default",
) -> None:
    """Write a result, its facts or its history to standard output."""
    with Store(workspace) as store:
        if name in store.splits:
            export_split(store, name, format.value)
        elif format in (Format.PENMAN, Format.PENMAN_PARTS):
            store.snapshot(name)
            raise InputError(f"{name} has no AMR graphs. Only a run of `split` has them.")
        elif format == Format.TRIPLES:
            print_pieces(as_triples(statements(store.snapshot(name))))
        elif format == Format.TURTLE:
            from graphstore.writers.turtle import write_facts

            write_facts(statements(store.snapshot(name)), sys.stdout.buffer)
        elif format == Format.PROV:
            _write_history(store, name)
        else:
            print_results([_result(store, name)], format.value)


def _run_of(store: Store, name: str) -> str:
    """A snapshot's id is its run's, a full stop and its step."""
    return store.snapshot(name).id.partition(".")[0] if "." in name else name


def _write_history(store: Store, name: str) -> None:
    from graphstore.writers.provenance import write_history

    run = _run_of(store, name)
    steps = store.history(run)
    try:
        result = store.result(run)
    except NotFoundError:
        raise
    except InputError:  # A run that was stopped has a history but no result.
        result = None
    write_history(steps, store.snapshot, result, sys.stdout.buffer)


def _result(store: Store, name: str) -> Result:
    """The run's result, or what it would have been had the run chosen this snapshot."""
    chosen = store.result(_run_of(store, name))
    if name in (chosen.run, chosen.snapshot):
        return chosen
    from simplifier.scoring.readability import reading_grade

    stored = store.snapshot(name)
    stated = {fact.id for sentence in stored.sentences for fact in sentence.facts}
    reasons = {omission.fact.id: omission.reason for omission in chosen.omitted}
    selected = [fact for fact in store.snapshot(f"{chosen.run}.0").facts if not fact.sources]
    selected += [fact for sentence in chosen.sentences for fact in sentence.facts]
    selected += [omission.fact for omission in chosen.omitted]
    omitted = [
        Omission(fact, reasons.get(fact.id, "this snapshot's text does not state it"))
        for fact in dict.fromkeys(selected)
        if fact.id not in stated
    ]
    return replace(
        chosen,
        snapshot=stored.id,
        text=stored.text,
        sentences=stored.sentences,
        omitted=tuple(omitted),
        scores=stored.scores,
        grade=reading_grade(stored.text),
        notes=(*chosen.notes, f"This is snapshot {stored.id}. The run chose {chosen.snapshot}."),
    )
