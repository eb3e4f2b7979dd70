"""What every reader shares: the lines of a file, its limits, and the records that come out."""

import gzip
import unicodedata
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from simplifier.errors import InputError
from simplifier.facts import Fact
from simplifier.wording.labels import truth
from simplifier.wording.predicates import MODALITIES

MAX_FILE_CHARACTERS = 500_000_000
MAX_LINE_CHARACTERS = 10_000_000

# In order of preference: beside a "subject" column, "source" is only a qualifier.
ROLE_NAMES = {
    "subject": ("subject", "head", "subj", "s", "source", "from"),
    "predicate": ("predicate", "relation", "relationship", "property", "pred", "p"),
    "object": ("object", "tail", "obj", "o", "target", "to", "value"),
}


@dataclass(frozen=True, slots=True)
class Input:
    """Facts that belong together: a table, or one line of a batch with its `id` and `text`."""

    facts: tuple[Fact, ...]
    id: object = None
    text: object = None
    place: str = ""


def lines(path: Path) -> Iterator[str]:
    """The lines of a UTF-8 file, with their ends. A name that ends in .gz is unpacked."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    size = 0
    try:
        with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
            while line := file.readline(MAX_LINE_CHARACTERS + 1):
                size += len(line)
                if len(line) > MAX_LINE_CHARACTERS or size > MAX_FILE_CHARACTERS:
                    raise InputError(
                        f"{path.name} is too large: the limits are {MAX_FILE_CHARACTERS:,} "
                        f"characters a file and {MAX_LINE_CHARACTERS:,} a line."
                    )
                yield line
    except UnicodeDecodeError as error:
        raise InputError(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from error
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"Cannot read {path}: {getattr(error, 'strerror', '') or error}."
        ) from error


def clean(value: str) -> str:
    return unicodedata.normalize("NFC", value).replace("\xa0", " ").strip()


def column_name(name: str) -> str:
    return "_".join(clean(name).lower().replace("-", " ").split())


def roles(names: list[str]) -> dict[str, str]:
    """Which of these column names stand for the subject, the predicate and the object."""
    found = {role: [n for n in known if n in names] for role, known in ROLE_NAMES.items()}
    return {role: matches[0] for role, matches in found.items() if matches}


def fact_from_row(row: Mapping[str, str], columns: Mapping[str, str], place: str) -> Fact:
    """A fact from named cells. Cells with no meaning of their own become qualifiers."""
    cells = {name: text for name, value in row.items() if (text := clean(value))}
    subject, predicate, value = (cells.pop(columns[role], "") for role in ROLE_NAMES)
    flag = cells.pop("negated", "no")
    negated = {"0": False, "1": True, "n": False, "y": True}.get(flag.lower(), truth(flag))
    if negated is None:
        raise InputError(f"{place}: negated must be true or false, yes or no, or 1 or 0.")
    modality = cells.pop("modality", "").lower()
    if modality.endswith(" not"):
        modality, negated = modality.removesuffix(" not"), True
    if modality and modality not in MODALITIES:
        raise InputError(f"{place}: modality must be must, may or should, with or without not.")
    if row_id := cells.pop("id", ""):
        place = f"{place} (id {row_id})"
    return Fact.of(
        subject,
        predicate,
        value,
        subject_id=cells.pop("subject_id", ""),
        object_id=cells.pop("object_id", ""),
        datatype=cells.pop("datatype", ""),
        negated=negated,
        modality=modality,
        qualifiers=cells,
        place=place,
    )
