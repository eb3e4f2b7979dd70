"""Unpacks bundles, and finds the resource that a reference names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from graphstore.readers.fhir.elements import Element
from graphstore.readers.ledger import Ledger

_RESTFUL = re.compile(r"(https?://.+/)?([A-Z][A-Za-z]+/[^/]+)")


@dataclass(slots=True)
class Resource:
    """`document` numbers the file or line that it came in, and `url` is its full address."""

    element: Element
    index: "Index"
    document: int
    url: str = ""
    container: "Resource | None" = None
    contained: dict[str, "Resource"] = field(default_factory=dict)
    modifiers: list[Element] = field(default_factory=list)

    @property
    def type(self) -> str:
        return self.element.raw("resourceType")

    @property
    def key(self) -> str:
        """Such as Patient/12. A contained resource has no identity outside its container."""
        name = self.element.raw("id")
        return "" if self.container else f"{self.type}/{name}" if name else self.url

    def resolve(self, reference: Element) -> "Resource | None":
        address = re.sub("/_history/.*", "", reference.raw("reference"))
        outer = self.container or self
        if address.startswith("#"):
            return outer if address == "#" else outer.contained.get(address[1:])
        if not address and (identifier := reference.one("identifier")):
            address = _token(identifier)
        return self.index.find(address.rpartition("?identifier=")[2], outer, reference)


def _token(identifier: Element) -> str:
    return f"{identifier.raw('system')}|{identifier.raw('value')}"


class Index:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.resources: list[Resource] = []
        self._documents = 0
        self._named: dict[tuple[int | None, str], list[Resource]] = defaultdict(list)
        self._found: dict[tuple[int | None, str], Resource] = {}

    def add(self, element: Element, url: str = "") -> None:
        self._documents += 1
        self.resources += self._unpack(element, url, [])

    def _unpack(self, element: Element, url: str, modifiers: list[Element]) -> Iterator[Resource]:
        if not element.raw("resourceType"):
            raise element.fault("a FHIR resource needs a resourceType")
        if element.raw("resourceType") == "Bundle":
            for entry in element.all("entry"):
                if inner := entry.one("resource"):
                    outer = element.all("implicitRules") + entry.all("modifierExtension")
                    yield from self._unpack(inner, entry.raw("fullUrl"), modifiers + outer)
                else:
                    self.ledger.skipped["bundle entries that hold no resource"] += 1
            return
        resource = Resource(element, self, self._documents, url)
        resource.modifiers = [*modifiers, *element.modifiers()]
        for name in {url, resource.key, *map(_token, element.all("identifier"))} - {""}:
            self._named[resource.document, name].append(resource)
            self._named[None, name].append(resource)
        yield resource
        for inner in element.all("contained"):
            held = Resource(inner, self, self._documents, container=resource)
            held.modifiers = [*resource.modifiers, *inner.modifiers()]
            resource.contained[inner.raw("id")] = held
            yield held

    def find(self, address: str, origin: Resource, reference: Element) -> Resource | None:
        """The origin's own server and document come first, since ids such as "1" recur."""
        names = [address]
        target, home = _RESTFUL.fullmatch(address), _RESTFUL.fullmatch(origin.url)
        if target and not target[1] and home and home[1]:
            names.insert(0, home[1] + address)
        elif target and target[1]:
            names.append(target[2])
        for key in ((scope, name) for scope in (origin.document, None) for name in names):
            if key in self._named:
                found = self._found.get(key) or self._only(self._named[key], reference)
                self._found[key] = found
                elsewhere = key[1] != address and target and target[1] and "://" in found.url
                return None if elsewhere else found
        return None

    @staticmethod
    def _only(candidates: list[Resource], reference: Element) -> Resource:
        """Versions and copies of one resource are fine. Two different ones are not."""
        newest = max(map(version, candidates))
        latest = [resource for resource in candidates if version(resource) == newest]
        if len({likeness(resource) for resource in latest}) > 1:
            raise reference.fault(
                "this reference fits two different resources. Import their files separately"
            )
        return latest[0]


def version(resource: Resource) -> tuple[int, str]:
    meta = resource.element.one("meta")
    number = meta.raw("versionId")
    return int(number) if number.isdecimal() and len(number) < 20 else 0, meta.raw("lastUpdated")


def likeness(resource: Resource) -> str:
    """What tells apart two people, or two medicines, that were given the same id."""
    return repr([resource.element.value.get(name) for name in ("name", "birthDate", "code")])
