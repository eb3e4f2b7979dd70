"""Words quantities, rates, ordinals and dates. Each number is copied as it is written."""

import re

from simplifier.amr.unanchored.forms import plural_of
from simplifier.amr.unanchored.items import Item, UnwordableError
from simplifier.amr.unanchored.verbs import joined

_MONTHS = (
    "January February March April May June July August September October November December"
).split()
_BOUNDS = frozenset(
    "more-than less-than at-least at-most up-to about approximately around almost nearly over "
    "under above below roughly".split()
)
_ORDINALS = {"-1": "last"} | {
    str(number): word
    for number, word in enumerate("first second third fourth fifth sixth seventh".split(), 1)
}
_SCALES = ("celsius", "fahrenheit", "kelvin")


def is_value(item: Item) -> bool:
    if item.constant or item.concept in ("percentage-entity", "rate-entity-91", "date-entity"):
        return True
    if item.concept in _BOUNDS or item.concept in ("between", "value-interval"):
        return (inner := item.peek(":op1")) is not None and (
            inner.constant or inner.concept.endswith(("-quantity", "-entity"))
        )
    return item.concept.endswith("-quantity")


def value(item: Item) -> str:
    item.speak()
    if item.constant:
        if item.concept in ("-", "+"):
            raise UnwordableError("a sign stands for a value")
        return item.concept
    if item.concept == "percentage-entity":
        return value(item.need(":value")) + "%"
    if item.concept == "rate-entity-91":
        return _rate(item)
    if item.concept == "date-entity":
        return _date(item)
    if item.concept.endswith("-quantity"):
        return _quantity(item)
    if item.concept in ("between", "value-interval"):
        return f"between {value(item.need(':op1'))} and {value(item.need(':op2'))}"
    if item.concept in _BOUNDS:
        return f"{item.words} {value(item.need(':op1'))}"
    if item.concept in ("few", "several", "many", "multiple", "some"):
        return {"few": "a few"}.get(item.concept, item.concept)
    raise UnwordableError(f"{item.concept} is no value")


def times(item: Item) -> str:
    """A value as a frequency."""
    if item.concept == "rate-entity-91":
        item.speak()
        return _rate(item, counted=True)
    if item.concept == "temporal-quantity":
        return "every " + value(item).removeprefix("1 ")
    if any(each.concept.endswith(("-quantity", "-entity")) for each in item.below()):
        raise UnwordableError("a frequency is no count")
    count = value(item)
    return {"1": "once", "2": "twice"}.get(count, f"{count} times")


def ordinal(item: Item) -> str:
    return _nth(value(item.need(":value")))


def date_preposition(item: Item) -> str:
    if item.peek(":time"):
        return "at"
    return "on" if item.peek(":day") or item.peek(":weekday") else "in"


def _nth(number: str) -> str:
    if number in _ORDINALS:
        return _ORDINALS[number]
    if not number.isdecimal():
        raise UnwordableError("an ordinal is no whole number")
    endings = {} if number[-2:-1] == "1" else {"1": "st", "2": "nd", "3": "rd"}
    return number + endings.get(number[-1], "th")


def _quantity(item: Item) -> str:
    amount, unit = value(item.need(":quant")), item.need(":unit").words
    scale = item.peek(":scale")
    if scale and scale.concept in _SCALES:
        return f"{amount} {'degree' if amount == '1' else 'degrees'} " + (
            item.need(":scale").words.title()
        )
    head, per, tail = unit.partition(" per ")
    symbol = (len(head) <= 3 and head not in ("day", "ton")) or not re.fullmatch("[a-z ]+", head)
    single = re.search(r"(?<!and )(?<![\d.,-])1$", amount) or head.endswith(("molar", "s"))
    return f"{amount} {head if symbol or single else plural_of(head)}{per}{tail}"


def _rate(item: Item, counted: bool = False) -> str:
    amount, period, interval = item.take(":ARG1"), item.take(":ARG2"), item.take(":ARG3")
    if not (period or interval):
        raise UnwordableError("a rate has no period")
    words = [(times if counted and amount.constant else value)(amount)] if amount else []
    if period:
        words = words or ["once"]
        span = value(period)
        single = "a" if counted and span == "1 day" else "per"
        words.append(f"{single} {span[2:]}" if span.startswith("1 ") else f"per {span}")
    if interval:
        words.append("every " + value(interval).removeprefix("1 "))
    return joined(*words)


def _date(item: Item) -> str:
    def field(role: str) -> str:
        part = item.take(role)
        return part.words if part else ""

    month, day, year = field(":month"), field(":day"), field(":year")
    if month:
        if not re.fullmatch(r"0?[1-9]|1[0-2]", month):
            raise UnwordableError("no such month")
        month = _MONTHS[int(month) - 1]
    elif day:
        day = f"day {day}"
    weekday, period = field(":weekday").title(), field(":dayperiod")
    named = joined(weekday, period) if weekday else period and f"the {period}"
    season, decade, century = field(":season"), field(":decade"), field(":century")
    spans = joined(season, decade and f"the {decade}s", century and f"the {_nth(century)} century")
    clock = joined(field(":time"), field(":timezone"))
    parts = (clock, named, joined(spans, day, month, year, field(":era")))
    if not any(parts):
        raise UnwordableError("a date is empty")
    return ", ".join(filter(None, parts))
