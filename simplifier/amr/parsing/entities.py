"""Names, dates and numbers."""

import re

from simplifier.amr.parsing import lexicon
from simplifier.amr.parsing.draft import Concept, Draft, quoted
from simplifier.amr.parsing.words import Word

_MONTHS = {name.lower(): number for number, name in enumerate(lexicon.MONTHS, 1)}
_MONTHS |= {name[:3]: number for name, number in _MONTHS.items()}


def date_fields(words: list[Word]) -> dict[str, int]:
    """Empty unless the words are a calendar date and nothing else."""
    fields: dict[str, int] = {}
    for word in words:
        text = word.lower.rstrip(".")
        if text in _MONTHS:
            role, value = ":month", _MONTHS[text]
        elif re.fullmatch(r"[12][0-9]{3}", text):
            role, value = ":year", int(text)
        elif day := re.fullmatch(r"([0-3]?[0-9])(?:st|nd|rd|th)?", text):
            role, value = ":day", int(day[1])
        elif text in (",", "of", "the"):
            continue
        else:
            return {}
        if role in fields:
            return {}
        fields[role] = value
    return fields if fields.keys() & {":month", ":year"} else {}


def entity(draft: Draft, head: Word) -> Concept:
    others = [word for word in head.unit if word is not head]
    if head.kind == "DATE":
        date = draft.concept("date-entity", head, *others)
        for role, value in date_fields(head.unit).items():
            draft.link(date, role, str(value))
        return date
    named = draft.concept(lexicon.ENTITY_TYPES.get(head.kind, "thing"), head, *others)
    name = draft.concept("name", head, *others)
    draft.link(named, ":name", name)
    for place, piece in enumerate(_spelling(head.unit).split(), 1):
        draft.link(name, f":op{place}", quoted(piece))
    return named


def number(word: Word) -> str | None:
    if word.lower in lexicon.NUMBERS:
        return str(lexicon.NUMBERS[word.lower])
    if re.fullmatch(r"-?(?:[0-9]+|[0-9]{1,3}(?:,[0-9]{3})+)(?:\.[0-9]+)?", word.lower):
        return word.lower.replace(",", "")
    return None


def _spelling(words: list[Word]) -> str:
    text, end = "", words[0].token.start
    for word in words:
        text += " " * (word.token.start > end) + word.token.text
        end = word.token.start + len(word.token.text)
    return text
