"""Prints results in the format that the user chose, each as soon as it is ready."""

from collections.abc import Iterable
from typing import Literal

from api.cli.output import print_result
from graphstore.writers.results import as_csv, as_markdown
from simplifier.errors import InputError
from simplifier.records import Result

ResultFormat = Literal["text", "markdown", "csv", "json"]


def print_results(results: Iterable[Result], format: str) -> None:
    if format in ("text", "json"):
        for result in results:
            print_result(result, as_json=format == "json")
    elif format in ("markdown", "csv"):
        print_pieces(as_markdown(results) if format == "markdown" else as_csv(results))
    else:
        raise InputError(f"There is no format {format}. Use text, markdown, csv or json.")


def print_pieces(pieces: Iterable[str]) -> None:
    for piece in pieces:
        print(piece, end="", flush=True)
