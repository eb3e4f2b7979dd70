import io
import re
import sys

import pytest

from simplifier import progress as progress_module
from simplifier.progress import progress, show_progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def shown():
    show_progress(True)
    yield
    show_progress(False)


def test_says_nothing_unless_asked(capsys):
    show_progress(False)
    with progress("Narrating", 2) as advance:
        advance(2)
    assert capsys.readouterr() == ("", "")


def test_a_log_gets_an_opening_line_and_then_one_every_half_minute(capsys, monkeypatch):
    now = 0
    monkeypatch.setattr(progress_module, "monotonic", lambda: now)
    with progress("Downloading", 7_000_000, unit="bytes") as advance:
        for _ in range(7):
            now += 10
            advance(1_000_000)
    output, errors = capsys.readouterr()
    assert output == ""
    assert errors.splitlines() == [
        "Downloading (7.0 MB)",
        "Downloading: 3.0 MB of 7.0 MB",
        "Downloading: 6.0 MB of 7.0 MB",
    ]


def test_nested_bars_share_a_terminal_and_leave_piped_results_alone(capsys, monkeypatch):
    terminal = Terminal()
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "100")
    with progress("Reading [/odd].csv", 4) as advance:
        advance(3)
        with progress("Narrating", None):
            print("a result")
    drawn = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", terminal.getvalue())
    assert re.search(r"Reading \[/odd\]\.csv .* 3 of 4 .*\nNarrating", drawn)
    assert capsys.readouterr().out == "a result\n"


def test_an_error_gives_the_terminal_back(monkeypatch):
    terminal = Terminal()
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")
    with pytest.raises(KeyboardInterrupt), progress("Outer", 1), progress("Inner", 1):
        raise KeyboardInterrupt
    hide_cursor, show_cursor = "\x1b[?25l", "\x1b[?25h"
    assert terminal.getvalue().count(hide_cursor) == terminal.getvalue().count(show_cursor) == 1
    assert sys.stderr is terminal
