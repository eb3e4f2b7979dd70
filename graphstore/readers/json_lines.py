"""Reads JSON Lines: a graph on each line, or a triple on each line."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from graphstore.readers.source import (
    ROLE_NAMES,
    Input,
    clean,
    column_name,
    fact_from_row,
    lines,
    roles,
)
from simplifier.errors import InputError
from simplifier.facts import Fact


def read_json_lines(path: Path) -> Iterator[Fact | Input]:
    for number, line in enumerate(lines(path), start=1):
        if not line.strip():
            continue
        place = f"{path.name} line {number}"
        # Numbers stay as typed: a dose of 7.50 is not rewritten as 7.5.
        record = _parse(line, place, parse_int=str, parse_float=str)
        keys = {name.lower(): name for name in record} if isinstance(record, dict) else {}
        if "triples" not in keys:
            yield _fact(record, place)
            continue
        triples = record[keys["triples"]]
        if not isinstance(triples, list) or not triples:
            raise InputError(f"{place}: triples must be a list of at least one triple.")
        facts = [_fact(item, f"{place}, triple {at}") for at, item in enumerate(triples, start=1)]
        typed = _parse(line, place)
        yield Input(tuple(facts), typed.get(keys.get("id")), typed.get(keys.get("text")), place)


def _parse(line: str, place: str, **options: Any) -> Any:
    try:
        return json.loads(line, parse_constant=lambda _: None, **options)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{place} is not JSON: {error.msg}, at character {error.pos + 1}. "
            "Each record must be whole on one line."
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{place} is nested too deeply, or holds an endless number.") from error


def _fact(record: Any, place: str) -> Fact:
    if isinstance(record, list) and len(record) == 3:
        subject, predicate, value = (clean(_cell(item, place)) for item in record)
        return Fact.of(subject, predicate, value, place=place)
    if isinstance(record, dict):
        row = {column_name(name): value for name, value in record.items()}
        columns = roles(list(row))
        if len(columns) == len(ROLE_NAMES):
            if isinstance(row.get("qualifiers"), dict):
                row = {**row.pop("qualifiers"), **row}
            return fact_from_row({k: _cell(v, place) for k, v in row.items()}, columns, place)
    raise InputError(
        f'{place}: expected {{"triples": [...]}}, [subject, predicate, object], '
        "or an object with subject, predicate and object keys."
    )


def _cell(value: Any, place: str) -> str:
    if isinstance(value, list | dict):
        raise InputError(
            f"{place}: a value is a list or an object. Give one triple for each value."
        )
    return "" if value is None else json.dumps(value) if isinstance(value, bool) else str(value)
