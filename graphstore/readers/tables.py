"""Reads triples from CSV and TSV."""

import csv
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from graphstore.readers.source import ROLE_NAMES, column_name, fact_from_row, lines, roles
from simplifier.errors import InputError
from simplifier.facts import Fact

_SEPARATORS = ",;\t|"
_HEADER_WITHIN_LINES = 50


def read_table(path: Path) -> Iterator[Fact]:
    source = lines(path)
    opening = list(islice(source, _HEADER_WITHIN_LINES))
    at, separator, names = _find_header(path, opening)
    columns = roles(names)
    rows = csv.reader(
        chain(opening[at + 1 :], source), delimiter=separator, strict=True, skipinitialspace=True
    )
    line = at + 2
    try:
        for cells in rows:
            place, line = f"{path.name} line {line}", at + 2 + rows.line_num
            if not "".join(cells).strip() or _is_header(cells, names):
                continue
            # A stray cell is most often half of a value such as 1,000 mg.
            if any(cell.strip() and not name for name, cell in _named(names, cells)):
                raise InputError(
                    f"{place}: a cell has no column name. Name its column, or put quotes around "
                    f"values that contain {separator!r}."
                )
            yield fact_from_row(dict(_named(names, cells)), columns, place)
    except csv.Error as error:
        raise InputError(f"{path.name} line {line}: {error}. Check its quotes.") from error


def _named(names: list[str], cells: list[str]) -> Iterator[tuple[str, str]]:
    return zip(chain(names, [""] * len(cells)), cells, strict=False)


def _is_header(cells: list[str], names: list[str]) -> bool:
    return column_name(cells[0]) == names[0] and list(map(column_name, cells)) == names


def _find_header(path: Path, opening: list[str]) -> tuple[int, str, list[str]]:
    """The first line that names all three columns, under any separator. Titles may precede it."""
    best: dict[str, str] = {}
    for at, line in enumerate(opening):
        for separator in _SEPARATORS:
            try:
                cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            except csv.Error:
                continue
            names = list(map(column_name, cells))
            found = roles(names)
            if len(found) == len(ROLE_NAMES):
                if repeated := [name for name in names if name and names.count(name) > 1]:
                    raise InputError(f"{path.name} has two columns named {repeated[0]}.")
                return at, separator, names
            best = max(best, found, key=len)
    if not "".join(opening).strip():
        raise InputError(f"{path.name} is empty.")
    missing = " or ".join(role for role in ROLE_NAMES if role not in best)
    raise InputError(
        f"{path.name} has no {missing} column. Its header must name subject, predicate and object."
    )


def read_tables(paths, ledger, mapping):  # type: ignore[no-untyped-def]
    from graphstore.readers.json_lines import read_json_lines

    for path in paths:
        yield from (read_json_lines if "json" in path.name.lower() else read_table)(path)
