"""Turns an entry into facts about its owner.

A nested entry becomes one fact with its details as qualifiers wherever it can, so that no later
step can part a dose from its drug, or a drug from its status.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from graphstore.readers.ledger import Ledger
from graphstore.readers.records.entries import Entry, Value
from graphstore.readers.records.naming import Flag, take_flag, take_name, take_topic
from graphstore.readers.records.predicates import having, is_statement, predicate_for, with_noun
from graphstore.readers.records.qualifiers import combined, take_details, take_limits
from graphstore.readers.records.vocabulary import (
    HAVING,
    WORDS,
    is_bookkeeping,
    is_limiting,
    singular,
)
from simplifier.facts import Fact, digest
from simplifier.wording.labels import truth

DENIED = "values under a flag that is false"
Keys = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Owner:
    """The subject of some facts, and the `limits` that each of them carries.

    `context` names the record, where a file has several and their parts could be confused.
    """

    label: str
    id: str
    context: str = ""
    limits: dict[str, str] = field(default_factory=dict)

    def says(
        self, predicate: str, value: Value, qualifiers: dict[str, str], *, negated: bool = False
    ) -> Fact:
        return Fact.of(
            self.label,
            predicate,
            value.text,
            subject_id=self.id,
            object_id=value.entity,
            negated=negated,
            qualifiers=combined(self.limits, qualifiers, singular(predicate)),
            datatype="" if value.entity else value.datatype,
            place=value.place,
        )


class Describer:
    """Describes one record or node. It empties the entries that it is given."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._labels: Counter[str] = Counter()

    def facts(self, owner: Owner, entry: Entry, above: Keys = ()) -> Iterator[Fact]:
        for key, values in entry.fields.items():
            for value in values:
                if isinstance(value, Entry):
                    yield from self._entry(owner, value, (*above, key), key in entry.listed)
                    continue
                yes_or_no = truth(value.text) is not None
                predicate, ties = predicate_for((*above, key), yes_or_no=yes_or_no)
                yield owner.says(predicate, value, ties)

    def _entry(self, owner: Owner, entry: Entry, path: Keys, listed: bool) -> Iterator[Fact]:
        key, noun = path[-1], singular(path[-1])
        if key in WORDS["wrappers"] and not listed:
            yield from self._group(owner, entry, path[:-1])
            return
        flag = take_flag(entry)
        name = take_name(entry, noun) or (take_topic(entry, noun) if listed or flag else None)
        if name:
            yield from self._named(owner, entry, path, name, flag)
        elif flag:
            # {"pets": {"allowed": false}}: the key is the name.
            yield from self._named(owner, entry, (*path[:-1], ""), Value(key, entry.place), flag)
        elif not listed and (noun != key or noun in HAVING) and _is_catalogue(entry):
            yield from self._catalogue(owner, entry, path)
        elif head := _head(entry, noun, listed):
            value = entry.take(head)
            assert value is not None
            is_own = head in WORDS["amounts"] or head == noun
            yield from self._named(owner, entry, path if is_own else (*path, head), value, None)
        elif listed:
            yield from self._named(owner, entry, path, self._numbered(noun, entry), None)
        elif key in WORDS["roles"] and len(path) == 1:
            yield from self.facts(self._part(owner, f"the {key}", noun, take_limits(entry)), entry)
        else:
            yield from self._group(owner, entry, path)

    def _group(self, owner: Owner, entry: Entry, path: Keys) -> Iterator[Fact]:
        """An object that only gathers values: they become the owner's, under longer names."""
        whole = dict(entry.fields)
        limits = take_limits(entry) if path else {}
        if not entry.fields:
            entry.fields, limits = whole, {}
        limits = combined(owner.limits, limits, path[-1] if path else "")
        yield from self.facts(replace(owner, limits=limits), entry, path)

    def _catalogue(self, owner: Owner, entry: Entry, path: Keys) -> Iterator[Fact]:
        """An object whose keys are names: {"latex": false}, or {"dental": {"limit": 500}}."""
        for key, (item,) in entry.fields.items():
            name = Value(key, item.place)
            if isinstance(item, Value):
                flag = Flag("", "", truth(item.text))
                yield from self._named(owner, Entry(item.place), path, name, flag)
                continue
            if own_name := take_name(item, singular(path[-1])):
                is_code = any(map(str.isdigit, key))
                item.fields.setdefault("id" if is_code else "listed as", []).append(name)
            yield from self._named(owner, item, path, own_name or name, take_flag(item))

    def _named(
        self, owner: Owner, entry: Entry, path: Keys, name: Value, flag: Flag | None
    ) -> Iterator[Fact]:
        noun, denied = singular(path[-1]), bool(flag and flag.holds is False)
        limits = take_limits(entry, scope=denied)
        if flag and flag.holds is None:
            limits[flag.key] = flag.stated
        details = {} if denied else take_details(entry)
        in_doubt = "status" in limits or any(truth(text) is False for text in details.values())
        predicate, text, ties = _link(path, name.text, flag, in_doubt)
        if denied and entry.fields:
            self._ledger.skipped[DENIED] += entry.size()
        part, target = None, replace(name, text=text, place=entry.place)
        if entry.fields and not denied:
            label = name.text
            if noun in WORDS["passages"]:
                label = f"the {with_noun(label, noun)}"
            elif name.datatype in ("number", "date") or name.text[0].isdigit():
                label = f"the {noun} {label}"
            part = self._part(owner, label, noun, limits)
            target = replace(target, entity=part.id)
        qualifiers = combined(ties, limits | details)
        yield owner.says(predicate, target, qualifiers, negated=denied)
        if part:
            yield from self._quotations(part, entry)
            yield from self.facts(part, entry)

    def _quotations(self, part: Owner, entry: Entry) -> Iterator[Fact]:
        for key in [key for key in entry.fields if key in WORDS["quotations"]]:
            quotes = [value for value in entry.fields[key] if isinstance(value, Value)]
            if len(quotes) == len(entry.fields[key]):
                del entry.fields[key]
                for quote in quotes:
                    yield part.says("says", replace(quote, text=f'"{quote.text}"'), {})

    def _part(self, owner: Owner, name: str, noun: str, limits: dict[str, str]) -> Owner:
        """A nested entry as a subject of its own, labelled so that it is not taken for another."""
        self._labels[name] += 1
        count = self._labels[name]
        notes = [owner.context] * bool(owner.context) + [f"entry {count}"] * (count > 1)
        label = f"{name} ({', '.join(notes)})" if notes else name
        part_id = f"{name}#{digest(owner.id, name, count)[:8]}"
        if noun:
            self._ledger.kinds[part_id] = noun
        return Owner(label, part_id, owner.context or name, combined(owner.limits, limits, noun))

    def _numbered(self, noun: str, entry: Entry) -> Value:
        self._labels[f"#{noun}"] += 1
        return Value(f"{noun} {self._labels[f'#{noun}']}", entry.place)


def _link(
    path: Keys, name: str, flag: Flag | None, in_doubt: bool
) -> tuple[str, str, dict[str, str]]:
    """The predicate, the object and the qualifiers that tie a named entry to its owner."""
    if flag is None:
        predicate, ties = predicate_for(path, plain=in_doubt)
        return predicate, name, ties
    noun = singular(path[-1])
    if flag.verb and flag.holds is not None:
        is_part = noun in WORDS["passages"]
        predicate, name = flag.verb, f"the {with_noun(name, noun)}" if is_part else name
        above = path[:-1]
    elif flag.holds is None:
        predicate, above = "mentions", path
    else:
        (predicate, name), above = having(noun, name), path[:-1]
    under = ", ".join(filter(None, above))
    return predicate, name, {"under": under} if under else {}


def _is_catalogue(entry: Entry) -> bool:
    if any(len(values) > 1 or key in entry.listed for key, values in entry.fields.items()):
        return False
    if any(key in WORDS["roles"] or key in WORDS["audiences"] for key in entry.fields):
        return False
    return all(
        isinstance(item, Entry) or (truth(item.text) is not None and not is_statement(key))
        for key, (item,) in entry.fields.items()
    )


def _head(entry: Entry, noun: str, listed: bool) -> str:
    """The key of the value that the entry's other values describe, if there is one."""
    singles = [key for key in entry.fields if (v := entry.single(key)) and truth(v.text) is None]
    own = [key for key in (noun, *WORDS["amounts"]) if key in singles]
    if own or not listed:
        return own[0] if own else ""
    return min(singles, key=lambda key: (is_bookkeeping(key), is_limiting(key)), default="")
