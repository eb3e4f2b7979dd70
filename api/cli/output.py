"""Prints for people and for programs. Users' text is never read as markup or as control codes."""

import json
import re
import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from simplifier.records import Result, Scores

_SHOWN_FOR_A_REASON = 20


def printable(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda control: repr(control[0])[1:-1], text)


def print_json(record: object) -> None:
    # Escaped output is one line for every reader, including those that split at U+2028.
    line = json.dumps(record, ensure_ascii=False)
    print(re.sub("[\x7f-\x9f\u2028\u2029]", lambda c: f"\\u{ord(c[0]):04x}", line), flush=True)


def heading(text: str) -> None:
    Console().print(Text(printable(text), style="bold"), soft_wrap=True)


def paragraph(text: str, bullet: str = "") -> None:
    """Wrapped on a terminal. In a pipe or a file, a paragraph stays on one line."""
    width = min(100, shutil.get_terminal_size().columns) if sys.stdout.isatty() else sys.maxsize
    wrapper = textwrap.TextWrapper(width, f"  {bullet}", " " * (2 + len(bullet)))
    wrapper.break_long_words = wrapper.break_on_hyphens = False
    print(wrapper.fill(printable(text)), flush=True)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    grid = Table(box=None, pad_edge=False)
    for column in columns:
        grid.add_column(column, overflow="fold", no_wrap=column in ("run", "snapshot"))
    for row in rows:
        grid.add_row(*(Text(printable("" if cell is None else str(cell))) for cell in row))
    Console(width=None if sys.stdout.isatty() else 200).print(grid)


def scores_line(scores: Scores) -> str:
    return (
        f"fluency {scores.fluency:.2f}, salience {scores.salience:.2f}, "
        f"simplicity {scores.simplicity:.2f}, entity {scores.entity:.2f}, total {scores.total:.3f}"
    )


def print_notes(notes: Sequence[str]) -> None:
    if notes:
        heading("Notes")
    for note in notes:
        paragraph(note, "- ")


def print_result(result: Result, as_json: bool) -> None:
    if as_json:
        print_json(result.to_json())
        return
    if result.id is not None:
        heading(f"Input {result.id}")
    heading(f"Before (reading grade {result.original_grade})")
    paragraph(result.original_text)
    heading(f"After (reading grade {result.grade})")
    paragraph(result.text)
    heading("Left out")
    counts = Counter[str]()
    for omission in result.omitted:
        counts[omission.reason] += 1
        if counts[omission.reason] <= _SHOWN_FOR_A_REASON:
            paragraph(f"{omission.fact}  ({omission.reason})", "- ")
    for reason, count in counts.items():
        if (more := count - _SHOWN_FOR_A_REASON) > 0:
            command = f"plaingraph export {result.run} --format markdown"
            paragraph(f"{more:,} more  ({reason}). `{command}` lists them all.", "- ")
    if not result.omitted:
        paragraph("Nothing.")
    print_notes(result.notes)
    heading(f"Run {result.run}")
    paragraph(scores_line(result.scores))
    print()
