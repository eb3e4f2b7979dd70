"""CSV rows that a spreadsheet opens without running anything."""

import csv
import io
import re
from collections.abc import Iterable

# A cell that already looks defused gets one more apostrophe, so that the first can be taken off.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_NUMBER = re.compile(r"-\d+(\.\d+)?")


def csv_row(cells: Iterable[object]) -> str:
    """One row with its line end. Every cell is quoted, so that no separator can start a new one."""
    row = io.StringIO()
    texts = ("" if cell is None else str(cell) for cell in cells)
    csv.writer(row, quoting=csv.QUOTE_ALL, lineterminator="\n").writerow(map(_defused, texts))
    return row.getvalue()


def _defused(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
