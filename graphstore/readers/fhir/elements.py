"""One element of a resource, which knows its place and which of its children were read."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from functools import cache
from importlib.resources import files
from typing import Any

from graphstore.readers.labels import plain_text
from graphstore.readers.source import MAX_NESTING
from simplifier.errors import InputError

_MAX_EXPONENT = 100
DATATYPES = (
    "Boolean Integer Integer64 Decimal String Markdown DateTime Date Instant Time Age PositiveInt "
    "Period Range Ratio SimpleQuantity Quantity Duration Timing CodeableConcept CodeableReference "
    "Coding Code Reference Attachment SampledData Dosage HumanName Identifier Annotation"
).split()
_CHOICE = re.compile(f"(?<=[a-z])({'|'.join(DATATYPES)})$")


def without_type(name: str) -> str:
    """ "onset" for onsetDateTime."""
    return _CHOICE.sub("", name)


@cache
def table(name: str) -> dict[str, Any]:
    """A TOML file beside this one."""
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text(encoding="utf-8"))


@dataclass(slots=True)
class Element:
    """An absent element is false, and so are all its children."""

    value: Any
    source: str
    pointer: str = ""
    depth: int = 0
    read: set[str] = field(default_factory=set)

    def __bool__(self) -> bool:
        return self.value not in (None, "", {})

    @property
    def place(self) -> str:
        return f"{self.source}, {self.pointer}" if self.pointer else self.source

    @property
    def names(self) -> list[str]:
        return list(self.value) if isinstance(self.value, dict) else []

    def fault(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}.")

    def all(self, *names: str) -> list["Element"]:
        """The children of these names. "onset[x]" also finds onsetDateTime, onsetAge and so on."""
        if self and not isinstance(self.value, dict):
            raise self.fault("FHIR has an object here, and this is a single value")
        if self.depth > MAX_NESTING:
            raise self.fault(f"elements nest more than {MAX_NESTING} deep")
        return [child for name in names for key in self._keys(name) for child in self._at(key)]

    def one(self, *names: str) -> "Element":
        """The first child that has one of these names."""
        return next(iter(self.all(*names)), None) or Element(None, self.source, self.pointer)

    def _keys(self, name: str) -> list[str]:
        if name.endswith("[x]"):
            return [key for key in self.names if name[:-3] in (key, without_type(key))]
        return [name] if self and name in self.value else []

    def _at(self, key: str) -> Iterator["Element"]:
        self.read.add(key)
        value = self.value[key]
        items = enumerate(value) if isinstance(value, list) else [(None, value)]
        for number, item in items:
            pointer = f"{self.pointer}/{key}" + ("" if number is None else f"/{number}")
            if child := Element(item, self.source, pointer, self.depth + 1):
                yield child

    def raw(self, name: str = "") -> str:
        """A primitive, exactly as written: this element, or its child of that name."""
        element = self.one(name) if name else self
        # In RDF, a primitive that has only extensions is an object.
        if not element or (element.names and set(element.names) <= {"id", "extension"}):
            return ""
        if isinstance(element.value, dict | list):
            raise element.fault("FHIR has a single value here, and this is an object or a list")
        return str(element.value).strip()

    def text(self, name: str = "") -> str:
        return plain_text(self.raw(name))

    def flag(self, name: str) -> bool:
        answer = self.raw(name).lower()
        if answer not in ("", "true", "false"):
            raise self.one(name).fault("this must be true or false")
        return answer == "true"

    def number(self, name: str = "") -> Decimal | None:
        if not (written := self.raw(name)):
            return None
        try:
            number = Decimal(written)
        except InvalidOperation:
            number = Decimal("NaN")
        if not number.is_finite() or abs(number.adjusted()) > _MAX_EXPONENT or "_" in written:
            raise (self.one(name) if name else self).fault("this must be a number, such as 2.5")
        return number

    def code(self, *names: str) -> str:
        """A status or the like, given as a code or as a concept. FHIR's own coding comes first."""
        element = self.one(*names) if names else self
        if not isinstance(element.value, dict):
            return element.raw()
        codings = element.all("coding") or [element]
        codings.sort(key=lambda coding: "hl7.org" not in coding.raw("system"))
        code = codings[0].raw("code")
        named = (codings[0].raw("display") or element.raw("text")).lower()
        return named or code if code.isdigit() else code or named

    def modifiers(self) -> Iterator["Element"]:
        """Every modifier extension in this element, except those of resources that it holds."""
        yield from self.all("modifierExtension", "implicitRules")
        unread = Element(self.value, self.source, self.pointer, self.depth)
        for name in self.names:
            if name not in ("contained", "resource", "modifierExtension"):
                for child in unread.all(name):
                    if child.names:
                        yield from child.modifiers()
