"""The command that writes a run or a snapshot out. It loads no model."""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from api.cli.options import Workspace
from api.cli.output import print_result
from api.cli.splits import print_split
from graphstore import Store
from graphstore.writers.exports import write_export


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
        if format not in (Format.TEXT, Format.JSON):
            write_export(store, name, format.value, sys.stdout.buffer)
        elif name in store.splits:
            print_split(store.splits.result_at(name), format == Format.JSON)
        else:
            print_result(store.result_at(name), format == Format.JSON)
