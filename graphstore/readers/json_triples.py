"""Reads JSON that is already triples: a list of them, {"triples": [...]}, or a list of those."""

import json
from collections.abc import Iterator
from typing import Any

from graphstore.readers.cells import column_name
from graphstore.readers.json_text import Number, Repeated, place_of
from graphstore.readers.mapping import Mapping
from graphstore.readers.source import Input, fact_from_row
from simplifier.errors import InputError
from simplifier.facts import Fact

# Narrower than a table's columns: a tenancy with "from", "to" and "property" is no triple.
_ROLES = {
    "subject": ("subject", "head", "subj", "s"),
    "predicate": ("predicate", "relation", "relationship", "property", "pred", "rel", "p"),
    "object": ("object", "tail", "obj", "o", "value"),
}


def holds_triples(value: Any, mapping: Mapping) -> bool:
    """Judged by the first item, so that a later one of another shape is a fault."""
    first = value[0] if isinstance(value, list) and value else value
    if isinstance(first, list):
        return not any(isinstance(cell, dict) for cell in first)
    if not isinstance(first, dict):
        return False
    is_flat = not any(isinstance(v, dict | list) for k, v in first.items() if k != "qualifiers")
    is_triple = is_flat and len(_columns(list(map(column_name, first)), mapping)) == 3
    return is_triple or _triples_key(first) is not None


def read_triples(value: Any, place: str, mapping: Mapping) -> Iterator[Fact | Input]:
    items = [(value, place)]
    if isinstance(value, list):
        items = [(item, place_of(place, at)) for at, item in enumerate(value)]
    for item, where in items:
        key = _triples_key(item)
        if key is None:
            yield _fact(item, where, mapping)
            continue
        triples, listing = item[key], place_of(where, key)
        if isinstance(triples, Repeated) and all(isinstance(each, list) for each in triples):
            triples = [triple for each in triples for triple in each]
        if not isinstance(triples, list) or not triples:
            raise InputError(f"{where}: triples must be a list of at least one triple.")
        facts = [_fact(each, place_of(listing, at), mapping) for at, each in enumerate(triples)]
        id = item.get("id")
        typed_id = json.loads(id) if isinstance(id, Number) and len(id) < 20 else id
        yield Input(tuple(facts), typed_id, item.get("text"), where)


def _triples_key(item: Any) -> str | None:
    keys = item if isinstance(item, dict) else ()
    return next((key for key in keys if key.lower() == "triples"), None)


def _columns(names: list[str], mapping: Mapping) -> dict[str, str]:
    found = {}
    for role, usual in _ROLES.items():
        choices = [column_name(mapping.columns[role])] if role in mapping.columns else []
        if name := next((name for name in (*choices, *usual) if name in names), ""):
            found[role] = name
    return found


def _fact(item: Any, place: str, mapping: Mapping) -> Fact:
    if isinstance(item, list) and len(item) == 3:
        item = dict(zip(_ROLES, item, strict=True))
    row = {column_name(k): v for k, v in item.items()} if isinstance(item, dict) else {}
    columns = _columns(list(row), mapping)
    if len(columns) < 3:
        raise InputError(
            f"{place}: expected [subject, predicate, object], or an object with those keys."
        )
    if isinstance(row.get("qualifiers"), dict):
        row = {**row.pop("qualifiers"), **row}
    return fact_from_row({name: _cell(cell, place) for name, cell in row.items()}, columns, place)


def _cell(value: Any, place: str) -> str:
    if isinstance(value, list | dict):
        raise InputError(
            f"{place}: a value is a list, an object or a repeated key. Give one triple for each."
        )
    return "" if value is None else json.dumps(value) if isinstance(value, bool) else str(value)
