"""A dosage in words: how much, how, how often, for how long, and at most how much."""

import re
from decimal import Decimal

from graphstore.readers.fhir import quantities
from graphstore.readers.fhir.elements import Element, table
from graphstore.readers.fhir.index import Resource
from graphstore.readers.fhir.quantities import figure, times, with_unit
from graphstore.readers.fhir.values import all_words, concept, listed, words

_EXACT = re.compile(r"\d|^(not?|never|t|avoid|half)$")
_WARNING = re.compile(r"^warning\b\W*", re.I)


def dosage(steps: list[Element], origin: Resource) -> dict[str, str]:
    """Qualifiers. Several steps make one text, so that each limit stays with its own step."""
    steps = sorted(steps, key=lambda step: step.number("sequence") or Decimal(0))
    told = [(step.number("sequence"), parts) for step in steps if (parts := _step(step, origin))]
    if len(told) < 2:
        return told[0][1] if told else {}
    text, previous = "", None
    for sequence, parts in told:
        if text:
            in_turn = None not in (sequence, previous) and sequence != previous
            text += "; then " if in_turn else "; and "
        first = parts.pop("dose", "") or parts.pop("directions", "")
        rest = "; ".join(f"{name}: {value}" for name, value in parts.items())
        text += f"{first} ({rest})" if first and rest else first or rest
        previous = sequence
    return {"dose": text}


def _step(step: Element, origin: Resource) -> dict[str, str]:
    amounts = step.all("doseAndRate") or [step]
    amount = listed((_amount(each, origin, len(amounts) > 1) for each in amounts), " or ")
    route = _in_plain_words(step.one("route"), "routes", origin)
    site, method = (all_words(step, origin, name) for name in ("site[x]", "method"))
    directions = listed(
        [
            listed([amount, route], " "),
            site and f"site: {site}",
            timing(step.one("timing"), origin),
            _as_needed(step, origin),
        ]
    )
    limits = [quantities.ratio(each, "in") for each in step.all("maxDosePerPeriod")]
    for name, span in (("Administration", "at a time"), ("Lifetime", "in a lifetime")):
        if most := quantities.quantity(step.one(f"maxDosePer{name}")):
            limits.append(f"{most} {span}")
    written = [step.text("patientInstruction"), step.text("text")]
    written += [words(each, origin) for each in step.all("additionalInstruction")]
    said = [directions]
    for text in written:
        if not any(_adds_nothing(text, other) for other in said):
            said.append(text)
    notes = [text.rstrip(".") for text in said[1:]]
    parts = {
        "dose" if amount else "directions": directions,
        "instructions": listed((text for text in notes if not _WARNING.match(text)), ". "),
        "warning": listed((_WARNING.sub("", text) for text in notes if _WARNING.match(text)), ". "),
        "limit": listed((f"at most {limit}" for limit in limits if limit), " and "),
        "method": method.partition(" - ")[0] if " - dosing instruction" in method else method,
    }
    return {name: text for name, text in parts.items() if text}


def _amount(element: Element, origin: Resource, one_of_several: bool) -> str:
    dose, rate = (all_words(element, origin, name) for name in ("dose[x]", "rate[x]"))
    text = listed([dose, rate and f"at a rate of {rate}"], " ")
    kind = one_of_several and text and words(element.one("type"), origin)
    return f"{text} ({kind.lower()})" if kind else text


def _in_plain_words(element: Element, name: str, origin: Resource) -> str:
    text = words(element, origin)
    known = table("words")[name]
    return str(known.get(re.sub(r"^.*\bcode | (route|use)$", "", text.lower()), text))


def _as_needed(step: Element, origin: Resource) -> str:
    given = step.all("asNeeded[x]", "asNeededFor")
    if reasons := listed((concept(each) for each in given if each.names), " or "):
        return f"as needed for {reasons}"
    flags = [name for name in ("asNeeded", "asNeededBoolean") if not step.one(name).names]
    return "as needed" if any(map(step.flag, flags)) else ""


def _tokens(text: str) -> list[str]:
    vocabulary = table("words")
    text = re.sub(r"(?<=\d)\s*[-–]\s*(?=\d)", " to ", text.lower())
    found = re.findall(r"[.,]?\d+(?:[.,/]\d+)*|[^\W\d]+|[^\w\s.,;:()]", text)
    plain = " ".join(vocabulary["same_words"].get(token, token) for token in found).split()
    return [token.removesuffix("s") or token for token in plain if token not in ("take", "once")]


def _adds_nothing(text: str, said: str) -> bool:
    """Whether `said` has every word of the text in the same order, and no other number or "not"."""
    short, long = _tokens(text), _tokens(said)
    exact = [[token for token in tokens if _EXACT.search(token)] for tokens in (short, long)]
    remaining = iter(long)
    return not short or (exact[0] == exact[1] and all(token in remaining for token in short))


def _span(repeat: Element, name: str) -> str:
    least, most = figure(repeat.number(name)), figure(repeat.number(f"{name}Max"))
    return listed([least, most], " to ") if least else most and f"up to {most}"


def _length(repeat: Element, name: str) -> str:
    span = _span(repeat, name)
    return span and with_unit(span, repeat.text(f"{name}Unit") or "(unit not given)")


def _frequency(repeat: Element) -> str:
    count, every = _span(repeat, "frequency"), _length(repeat, "period")
    if not every:
        return count and times(count)
    if _span(repeat, "period") != "1":
        return f"every {every}" if count in ("", "1") else f"{times(count)} every {every}"
    unit = every.removeprefix("1 ")
    return f"{times(count)} {'an' if unit == 'hour' else 'a'} {unit}" if count else f"every {unit}"


def _event(code: str, offset: str) -> str:
    text = str(table("words")["events"].get(code, code))
    if not offset or offset == "0":
        return text
    # FHIR: where the event does not say before or after, the offset is after it.
    if not text.startswith(("before ", "after ")):
        text = "after " + re.sub("^(early |late )?(at|in|on|with) ", r"\1", text)
    return f"{with_unit(offset, 'min')} {text}"


def _bounds(element: Element, origin: Resource) -> str:
    text = words(element, origin)
    if not text or text.startswith(("from ", "until ")):
        return text
    return f"on {text}" if quantities.moment(element) else f"for {text}"


def timing(element: Element, origin: Resource) -> str:
    repeat = element.one("repeat")
    offset = figure(repeat.number("offset"))
    days = (table("words")["days"].get(day.raw(), day.text()) for day in repeat.all("dayOfWeek"))
    clock = (re.sub(r"^(\d\d:\d\d):00$", r"\1", each.text()) for each in repeat.all("timeOfDay"))
    count = _span(repeat, "count")
    phrases = [
        ("{}", _frequency(repeat)),
        ("{}", _in_plain_words(element.one("code"), "timings", origin)),
        ("on {}", listed(days, " and ")),
        ("at {}", listed(clock, " and ")),
        ("{}", listed((_event(each.text(), offset) for each in repeat.all("when")), " and ")),
        ("over {} each time", _length(repeat, "duration")),
        ("{} in all", count and times(count)),
        ("on {}", all_words(element, origin, "event")),
        ("{}", _bounds(repeat.one("bounds[x]"), origin)),
    ]
    return listed(pattern.format(text) for pattern, text in phrases if text)
