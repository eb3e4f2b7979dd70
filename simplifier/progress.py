"""Progress on standard error: bars on a terminal, and an occasional plain line anywhere else."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Literal

from rich.console import Console
from rich.filesize import decimal
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

Unit = Literal["items", "bytes"]
Advance = Callable[[float], None]

_SECONDS_BETWEEN_LINES = 30

_shown = False
_lock = threading.Lock()
# A terminal holds one live display, so nested and concurrent tasks share it.
_display: Progress | None = None


def show_progress(shown: bool) -> None:
    """Turn reports on or off for the whole process. They start off, as befits a library."""
    global _shown
    _shown = shown


@contextmanager
def progress(description: str, total: float | None, *, unit: Unit = "items") -> Iterator[Advance]:
    """Report on a task. Yields a function that any thread may call with the amount just done."""
    if not _shown:
        yield lambda amount: None
        return
    done = 0.0
    with (_bar if sys.stderr.isatty() else _lines)(description, total, unit) as report:

        def advance(amount: float) -> None:
            nonlocal done
            with _lock:
                done += amount
                report(done)

        yield advance


@contextmanager
def _bar(description: str, total: float | None, unit: Unit) -> Iterator[Callable[[float], None]]:
    global _display
    with _lock:
        if _display is None:
            _display = _new_display()
            _display.start()
        display = _display
        task = display.add_task(description, total=total, tally=_tally(0, total, unit))
    try:
        yield lambda done: display.update(task, completed=done, tally=_tally(done, total, unit))
    finally:
        with _lock:
            display.remove_task(task)
            if not display.tasks:
                display.stop()
                _display = None


def _new_display() -> Progress:
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TextColumn("{task.fields[tally]}"),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        # Rich would otherwise move results that are bound for a pipe to standard error.
        redirect_stdout=sys.stdout.isatty(),
    )


@contextmanager
def _lines(description: str, total: float | None, unit: Unit) -> Iterator[Callable[[float], None]]:
    last_line = monotonic()

    def report(done: float) -> None:
        nonlocal last_line
        if monotonic() - last_line >= _SECONDS_BETWEEN_LINES:
            last_line = monotonic()
            print(f"{description}: {_tally(done, total, unit)}", file=sys.stderr, flush=True)

    size = "" if total is None else f" ({_amount(total, unit)})"
    print(f"{description}{size}", file=sys.stderr, flush=True)
    yield report


def _tally(done: float, total: float | None, unit: Unit) -> str:
    if total is None:
        return _amount(done, unit) if done else ""
    return f"{_amount(done, unit)} of {_amount(total, unit)}"


def _amount(amount: float, unit: Unit) -> str:
    return decimal(int(amount)) if unit == "bytes" else f"{amount:,.0f}"
