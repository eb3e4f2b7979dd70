"""The commands that store, list and erase graphs."""

import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from api.cli.options import FORMATS, Json, MappingFile, Workspace
from api.cli.output import paragraph, print_json, printable, table
from graphstore import Import, Store
from simplifier.errors import InputError


def import_graph(
    files: Annotated[list[Path], typer.Argument(help=FORMATS)],
    name: Annotated[str, typer.Option(help="The graph's name.")],
    mapping: MappingFile = None,
    workspace: Workspace = "default",
    as_json: Json = False,
) -> None:
    """Store files as one graph. Changed data makes a new version; the same data changes nothing."""
    with Store(workspace) as store:
        print_import(store.import_files(files, name, mapping), as_json)


def print_import(stored: Import, as_json: bool) -> None:
    if as_json:
        print_json(asdict(stored))
        return
    counts = f"{stored.facts:,} fact{'s' * (stored.facts != 1)}, {stored.skipped:,} skipped"
    print(f"{stored.graph}, version {stored.version}: {counts}.")
    for note in stored.notes:
        paragraph(note)


def graphs(workspace: Workspace = "default", as_json: Json = False) -> None:
    """List the stored graphs."""
    with Store(workspace) as store:
        found = store.graphs()
    if as_json:
        for info in found:
            print_json(asdict(info))
    elif found:
        rows = [(g.graph, g.version, f"{g.facts:,}", g.imported[:19]) for g in found]
        table(["graph", "version", "facts", "imported (UTC)"], rows)
    else:
        print("No graphs yet. `plaingraph import` stores one.")


def erase(
    graph: Annotated[str, typer.Argument(help="The graph's name.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    workspace: Workspace = "default",
    as_json: Json = False,
) -> None:
    """Delete a graph for good, with all its versions, runs and texts."""
    question = printable(f"Erase {graph} and all its history?")
    if not yes and not (sys.stdin.isatty() and typer.confirm(question, err=True)):
        raise InputError("Nothing was erased. Erasing cannot be undone: confirm it with --yes.")
    with Store(workspace) as store:
        store.erase(graph)
    if as_json:
        print_json({"graph": graph, "erased": True})
    else:
        print(printable(f"Erased {graph}."))
