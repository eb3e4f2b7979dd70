"""Reads the rows of CSV, TSV and SIF files."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from graphstore.readers.layout import unclear
from graphstore.readers.mapping import Mapping
from graphstore.readers.source import lines, suffix
from graphstore.readers.table import (
    HEADER_WITHIN_ROWS,
    Rows,
    Table,
    find_header,
    likeliest_header,
)
from simplifier.errors import InputError

_SEPARATORS = "\t,;|"
_PADDING = re.compile(r'" +(?=[,;|]|\s*$)')


def delimited_table(path: Path, mapping: Mapping) -> Table:
    """The separator is the one that makes the earliest header."""
    mapping = mapping.for_table(path.name)
    opening = list(islice(lines(path), HEADER_WITHIN_ROWS))
    if not "".join(opening).strip():
        raise InputError(f"{path.name} is empty.")
    if "\0" in opening[0]:
        raise InputError(f"{path.name} is not UTF-8 text. Save the file as UTF-8.")
    trials = {mark: [_cells(line, mark) for line in opening] for mark in _SEPARATORS}
    if mapping.header:
        width = len(mapping.header)
        best = max(trials, key=lambda mark: sum(len(row) == width for row in trials[mark]))
        trials = {best: trials[best]}
    found = [
        (header, mark)
        for mark, rows in trials.items()
        if (header := find_header(list(enumerate(rows, start=1)), mapping, path.name))
    ]
    where = f"{path.name} line "
    if found:
        header, mark = min(found, key=lambda f: (f[0].number, -len(f[0].layout.columns)))
        return Table(where, header, lambda: _rows(path, mark, header.number), mark)
    if suffix(path) == ".sif" and not mapping.header:
        triple = replace(mapping, header=("source", "relation", "target"))
        if plain := find_header([], triple, path.name):
            return Table(where, plain, lambda: _sif_rows(path, "\t" in "".join(opening)))
    titles = max(map(likeliest_header, trials.values()), key=len)
    raise unclear(path.name, mapping.header or titles, mapping)


def _cells(line: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return []


def _rows(path: Path, separator: str, after: int) -> Rows:
    """Most lines have no quotes, and are only split. A quoted cell may run over several lines."""
    source = enumerate(lines(path), start=1)
    for number, line in islice(source, after, None):
        if '"' not in line:
            yield number, line.rstrip("\r\n").split(separator)
            continue
        try:
            yield number, _quoted_row(line, (text for _, text in source), separator)
        except csv.Error as error:
            raise InputError(f"{path.name} line {number}: {error}. Check its quotes.") from error


def _quoted_row(line: str, following: Iterator[str], separator: str) -> list[str]:
    reader = csv.reader(
        chain([line], following), delimiter=separator, strict=True, skipinitialspace=True
    )
    try:
        return next(reader)
    except csv.Error as error:
        if reader.line_num > 1 or "expected after" not in str(error):
            raise
    # Most programs that write tabs never quote, so a cell may start with a quotation.
    if separator == "\t":
        return line.rstrip("\r\n").split(separator)
    padded = csv.reader(
        [_PADDING.sub('"', line)], delimiter=separator, strict=True, skipinitialspace=True
    )
    return next(padded)


def _sif_rows(path: Path, has_tabs: bool) -> Rows:
    """Cytoscape's form: no header, and any number of targets after the source and the relation."""
    for number, line in enumerate(lines(path), start=1):
        row = line.strip().split("\t" if has_tabs else None)
        if len(row) < 3:
            yield number, row
        for target in filter(str.strip, row[2:]):
            yield number, [*row[:2], target]
