"""Turns parsed JSON into entries: every key in words, with a list of values that are not empty."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from graphstore.readers.json_text import Repeated, place_of
from graphstore.readers.labels import plain_text, words_of_id
from graphstore.readers.ledger import Ledger
from graphstore.readers.records.vocabulary import (
    SUFFIXES,
    WORDS,
    answer,
    is_bookkeeping,
    key_words,
)
from graphstore.readers.source import MAX_NESTING
from simplifier.errors import InputError

NUMBER = re.compile(r"[-+]?\d+(\.\d+)?([eE][-+]?\d+)?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_ADDRESS_KEY = re.compile(r"(^| )(links?|website|web ?site|homepage|web|source|image|logo)$")


@dataclass(frozen=True, slots=True)
class Value:
    """`entity` is the id of the entity that the value names, if it is not a literal."""

    text: str
    place: str
    datatype: str = "string"
    entity: str = ""


@dataclass(slots=True)
class Entry:
    """`listed` has the keys that held a list, and `blank` those that held nothing."""

    place: str
    fields: dict[str, list["Value | Entry"]] = field(default_factory=dict)
    listed: set[str] = field(default_factory=set)
    blank: set[str] = field(default_factory=set)

    def single(self, key: str) -> Value | None:
        """The key's value, if it has exactly one and that is not an entry."""
        values = self.fields.get(key, [])
        return values[0] if len(values) == 1 and isinstance(values[0], Value) else None

    def take(self, key: str) -> Value | None:
        if value := self.single(key):
            del self.fields[key]
        return value

    def size(self) -> int:
        values = (value for values in self.fields.values() for value in values)
        return sum(value.size() if isinstance(value, Entry) else 1 for value in values)


def entry_from(record: dict[str, Any], place: str, ledger: Ledger, depth: int = 1) -> Entry:
    entry = Entry(place)
    for name, content in record.items():
        key = key_words(name)
        values = list(_values(content, key, place_of(place, name), ledger, depth + 1))
        if values:
            entry.fields.setdefault(key, []).extend(values)
        else:
            entry.blank.add(key)
        if isinstance(content, list):
            entry.listed.add(key)
    _attach_units(entry)
    _read_unit_suffixes(entry)
    _read_active_flag(entry)
    return entry


def _values(
    content: Any, key: str, place: str, ledger: Ledger, depth: int
) -> Iterator[Value | Entry]:
    if isinstance(content, list | dict) and depth > MAX_NESTING:
        where = place.partition(", /")[0]
        raise InputError(f"{where} is nested more than {MAX_NESTING} levels deep.")
    if isinstance(content, Repeated):
        for item in content:
            yield from _values(item, key, place, ledger, depth)
    elif isinstance(content, list) and content:
        for at, item in enumerate(content):
            found = list(_values(item, key, place_of(place, at), ledger, depth + 1))
            cells = [value.text for value in found if isinstance(value, Value)]
            if isinstance(item, list) and len(cells) == len(found) > 1:
                # A list in a list is a row, whose cells belong together: ["aspirin", "75 mg"].
                found = [Value(", ".join(cells), place_of(place, at))]
            yield from found
    elif isinstance(content, dict) and content:
        yield from _collapsed(entry_from(content, place, ledger, depth), ledger)
    elif value := _scalar(content, key, place):
        yield value
    else:
        ledger.skipped["values that are null or empty"] += 1


def _scalar(content: Any, key: str, place: str) -> Value | None:
    if isinstance(content, bool):
        return Value("yes" if content else "no", place, "boolean")
    if content is None or isinstance(content, list | dict):
        return None
    text = plain_text(str(content))
    if re.fullmatch(r"https?://\S+", text) and not (
        is_bookkeeping(key) or _ADDRESS_KEY.search(key)
    ):
        return Value(words_of_id(text), place, "", entity=text)
    datatype = "number" if NUMBER.fullmatch(text) else "date" if _DATE.fullmatch(text) else "string"
    return Value(text, place, datatype) if text else None


def _collapsed(entry: Entry, ledger: Ledger) -> list[Value | Entry]:
    """An object that only wraps one value, or its translations, stands for that value."""
    keys = list(entry.fields)
    if "en" in keys and all(key.lower()[:2] in WORDS["languages"] and len(key) < 6 for key in keys):
        if len(keys) > 1:
            ledger.skipped["translations of an English value"] += len(keys) - 1
        return entry.fields["en"]
    if keys in (["value"], ["amount"], ["quantity"]) and not entry.blank:
        return entry.fields[keys[0]]
    return [entry] if keys else []


def _numbers(entry: Entry) -> dict[str, Value]:
    found = {key: entry.single(key) for key in entry.fields}
    return {key: value for key, value in found.items() if value and value.datatype == "number"}


def _attach_units(entry: Entry) -> None:
    """A number and its unit become one value, so that no step can keep one without the other."""
    numbers = _numbers(entry)
    for key in list(entry.fields) if numbers else []:
        stem, _, last = (
            ("", "", key) if key.endswith((" code", " measure")) else key.rpartition(" ")
        )
        unit = entry.single(key)
        is_money = last in WORDS["currencies"]
        if not unit or unit.datatype != "string" or not (is_money or last in WORDS["units"]):
            continue
        if stem:
            owners = [n for n in (stem, f"{stem} value", f"{stem} amount") if n in numbers]
        else:
            nouns = WORDS["money" if is_money else "measures"]
            owners = [name for name in numbers if name.rpartition(" ")[2] in nouns]
            if not is_money and len(owners) > 1:
                continue
            owners += [name for name in numbers if name in WORDS["bounds"]]
        for name in owners:
            number = numbers.pop(name)
            entry.fields[name] = [Value(f"{number.text} {unit.text}", number.place)]
            entry.fields.pop(key, None)
    for key in WORDS["comparators"]:
        sign, value = entry.single(key), entry.single("value")
        if sign and value and sign.text in ("<", "<=", ">", ">=", "≤", "≥"):
            entry.fields["value"] = [Value(f"{sign.text} {value.text}", value.place)]
            del entry.fields[key]


def _read_unit_suffixes(entry: Entry) -> None:
    """`"dose_mg": 5` is a dose of 5 mg, but `"sick_days": 5` and `"mg_per_kg": 5` stay."""
    renamed: dict[str, list[Value | Entry]] = {}
    numbers = _numbers(entry)
    for key, values in entry.fields.items():
        stem, _, last = key.rpartition(" ")
        stem = stem.removesuffix(" in")
        noun = stem.rpartition(" ")[2]
        measured = any(noun in WORDS[name] for name in ("measures", "money", "durations"))
        if measured and key in numbers and last.lower() in SUFFIXES and stem not in entry.fields:
            number = numbers[key]
            key, values = stem, [Value(f"{number.text} {SUFFIXES[last.lower()]}", number.place)]
        renamed.setdefault(key, []).extend(values)
    entry.fields = renamed


def _read_active_flag(entry: Entry) -> None:
    for key in ("active", "is active"):
        flag = entry.single(key)
        if flag and answer(flag.text) is not None and "status" not in entry.fields:
            del entry.fields[key]
            status = "active" if answer(flag.text) else "inactive"
            entry.fields["status"] = [Value(status, flag.place)]
