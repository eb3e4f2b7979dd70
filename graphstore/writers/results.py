"""Results as text, as Markdown and as CSV. Each carries what was left out, and the notes."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, fields

from graphstore.writers.spreadsheets import csv_row
from simplifier.records import Result, Scores

_COLUMNS = (
    *("id", "run", "text", "left_out", "notes", "original_text", "grade", "original_grade"),
    *(score.name for score in fields(Scores)),
)
# The last choices, from @ on, stop renderers that make links of bare addresses.
_INLINE_MARKUP = re.compile(r"[\\`*_\[\]|~#${}@]|:(?=//)|(?<=\bwww)\.", re.I)
_BLOCK_MARKUP = re.compile(r"^(\d+(?=[.)](?: |$))|(?=[-+=:]))")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def as_text(result: Result) -> Iterator[str]:
    yield visible(result.text) + "\n"
    for title, items in (("Left out", _left_out(result)), ("Notes", result.notes)):
        if items:
            yield f"\n{title}:\n"
            yield from (f"- {visible(_one_line(item))}\n" for item in items)


def as_markdown(results: Iterable[Result]) -> Iterator[str]:
    """A section for each result."""
    for result in results:
        title = f"Run {result.run}" if result.id is None else f"Input {result.id}"
        blocks = [f"## {escaped(title)}", escaped(result.text)]
        blocks += ["### Left out", bullets(_left_out(result)) or "Nothing."]
        if result.notes:
            blocks += ["### Notes", bullets(result.notes)]
        grades = f"Reading grade {result.grade}, from {result.original_grade}."
        yield "\n\n".join([*blocks, escaped(f"{grades} Run {result.run}."), ""])


def as_csv(results: Iterable[Result]) -> Iterator[str]:
    """A header, then a row for each result. A cell that holds a list has one item on each line."""
    header = csv_row(_COLUMNS)
    for result in results:
        lists = ("\n".join(map(_one_line, items)) for items in (_left_out(result), result.notes))
        cells = [result.id, result.run, result.text, *lists, result.original_text]
        cells += [result.grade, result.original_grade, *asdict(result.scores).values()]
        # The header waits for the first result, so that a failed run prints nothing.
        yield header + visible(csv_row(cells))
        header = ""
    yield header


def _left_out(result: Result) -> list[str]:
    return [f"{omission.fact} ({omission.reason})" for omission in result.omitted]


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {escaped(item)}" for item in items)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def visible(text: str) -> str:
    """Control codes are spelled out, since a terminal would obey them."""
    return _CONTROL.sub(lambda control: repr(control[0])[1:-1], text)


def escaped(text: str) -> str:
    inline = _INLINE_MARKUP.sub(r"\\\g<0>", visible(_one_line(text)))
    return _BLOCK_MARKUP.sub(r"\1\\", html.escape(inline, quote=False))
