"""Facts as CSV that imports back to the same facts."""

import json
from collections.abc import Iterable, Iterator

from graphstore.writers.spreadsheets import csv_row
from simplifier.facts import Fact

_COLUMNS = (
    *("subject", "predicate", "object", "negated", "modality", "qualifiers", "datatype"),
    *("subject_id", "object_id"),
)
# An apostrophe would come back as part of the value. The table reader drops a zero-width space.
_GUARD = "\u200b"


def as_triples(facts: Iterable[Fact]) -> Iterator[str]:
    yield csv_row(_COLUMNS)
    for fact in facts:
        qualifiers = fact.qualifiers and json.dumps(dict(fact.qualifiers), ensure_ascii=False)
        cells = [fact.subject, fact.predicate, fact.object, json.dumps(fact.negated), fact.modality]
        cells += [qualifiers or "", fact.datatype, fact.subject_id]
        yield csv_row([*cells, "" if fact.datatype else fact.object_id], _GUARD)
