"""Numbers, units and dates in words. A number is rounded only where the caller asks for it."""

import re
from datetime import UTC, datetime
from decimal import Decimal

from graphstore.readers.fhir.elements import Element, table

_DATE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d)([T ]\d.*)?)?)?")
_DATE_ELEMENT = re.compile(r"(Date|DateTime|Instant|/(date|start|end|authoredOn|issued))$")
# More decimal places than this are a computer's noise, not an instrument's precision.
_MOST_PLACES = 6
_ROUNDED_DIGITS = 4


def figure(number: Decimal | None) -> str:
    """Without a trailing ".0", since "1.0 mg" is easily misread as "10 mg"."""
    return "" if number is None else re.sub(r"\.0+$|(\.\d*[1-9])0+$", r"\1", f"{number:f}")


def with_unit(amount: str, unit: str) -> str:
    words = table("words")["units"].get(unit, unit)
    if isinstance(words, list):
        words = words[amount != "1"]
    return f"{amount}{'' if words == '%' else ' '}{words}".strip()


def times(count: str) -> str:
    return {"1": "once", "2": "twice"}.get(count, f"{count} times")


def _unit(element: Element) -> str:
    return element.text("unit") or element.text("code")


def quantity(element: Element, *, rounded: bool = False) -> str:
    if (number := element.number("value")) is None:
        return ""
    bound = ""
    if sign := element.raw("comparator"):
        if not (bound := table("words")["comparators"].get(sign)):
            raise element.fault("the comparator must be <, <=, >= or >")
    elif rounded and len(figure(number).partition(".")[2]) > _MOST_PLACES:
        places = max(_ROUNDED_DIGITS - 1 - number.adjusted(), 0)
        if (short := Decimal(f"{number:.{places}f}")) != number:
            bound, number = "about", short
    return f"{bound} {with_unit(figure(number), _unit(element))}".strip()


def quantity_range(element: Element) -> str:
    low, high = element.one("low"), element.one("high")
    least, most = quantity(low), quantity(high)
    if not (least and most):
        return f"at least {least}" if least else f"at most {most}" if most else ""
    if _unit(low) == _unit(high) and not low.raw("comparator"):
        least = figure(low.number("value"))
    return f"{least} to {most}"


def ratio(element: Element, joint: str = "per") -> str:
    top, bottom = element.one("numerator"), element.one("denominator")
    above, below = quantity(top), quantity(bottom)
    if not (_unit(top) or _unit(bottom)) and above and below:
        return f"{above}:{below}"
    if not (above and below) or below == "1":
        return above
    return f"{above} {joint} {below.removeprefix('1 ') if joint == 'per' else below}"


def moment(element: Element) -> str:
    """A date or a period's start, as text that sorts in time order. Empty for anything else."""
    if element.names:
        element = element.one("start", "end")
    if not (match := isinstance(element.value, str) and _DATE.fullmatch(element.raw())):
        # Records are put in order by their dates, and 06/02/2024 could be either of two days.
        if _DATE_ELEMENT.search(element.pointer) and element.raw():
            raise element.fault("a date must be written as 2024-01-31")
        return ""
    try:
        day = datetime(int(match[1]), int(match[2] or 1), int(match[3] or 1))
        # FHIR allows a leap second, and Python does not.
        exact = datetime.fromisoformat(match[0].replace(":59:60", ":59:59")) if match[4] else day
        return exact.astimezone(UTC).isoformat() if exact.tzinfo else match[0]
    except (ValueError, OverflowError) as error:
        raise element.fault("this is not a real date") from error


def is_before(first: str, second: str) -> bool:
    """Only when it is certain: 2020 is neither before nor after 2020-05-01."""
    return bool(first) and first < second and not second.startswith(first)


def date(element: Element) -> str:
    """The day where it was recorded, as "5 May 2020". Other text is left as it is."""
    match = _DATE.fullmatch(element.raw())
    if not match or not 1 <= int(match[2] or 1) <= 12 or not 1 <= int(match[3] or 1) <= 31:
        return element.text()
    month = table("words")["months"][int(match[2]) - 1] if match[2] else ""
    return f"{(match[3] or '').lstrip('0')} {month} {match[1]}".strip()


def period(element: Element) -> str:
    start, end = date(element.one("start")), date(element.one("end"))
    if start == end:
        return start
    return " ".join([f"from {start}"] * bool(start) + [f"until {end}"] * bool(end))
