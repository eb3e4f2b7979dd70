"""A working copy of a graph. Rules take edges off it as they word them."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from simplifier.amr.graph import Amr
from simplifier.amr.layout import is_inverse, turned
from simplifier.amr.notation import unquoted


class UnwordableError(Exception):
    """No rule can word this without losing or adding something."""


@dataclass(eq=False, slots=True)
class Item:
    """A node, or a constant. It is `known` if an earlier sentence has it."""

    concept: str
    constant: bool = False
    links: list[tuple[str, "Item"]] = field(default_factory=list)
    spoken: bool = False
    known: bool = False

    @property
    def is_frame(self) -> bool:
        return not self.constant and re.search(r".-\d\d$", self.concept) is not None

    @property
    def words(self) -> str:
        if self.constant:
            return self.concept
        stem = self.concept[:-3] if self.is_frame else self.concept
        return re.sub(r"(?<=[a-z]{2})-(?=[a-z]{2})", " ", stem)

    def peek(self, role: str) -> "Item | None":
        return next((item for own, item in self.links if own == role), None)

    def take(self, role: str) -> "Item | None":
        item = self.peek(role)
        if item:
            self.links.remove((role, item))
        return item

    def need(self, role: str) -> "Item":
        item = self.take(role)
        if item is None:
            raise UnwordableError(f"{self.concept} lacks {role}")
        return item

    def take_each(self, role: str) -> Iterator["Item"]:
        while item := self.take(role):
            yield item

    def take_numbered(self, prefix: str) -> list["Item"]:
        """:op1, :op2 and so on, by their numbers. A part may hold only some of them."""
        roles = [role for role, _ in self.links if re.fullmatch(prefix + r"\d{1,4}", role)]
        items = [self.need(role) for role in sorted(roles, key=lambda role: (len(role), role))]
        if not items:
            raise UnwordableError(f"{self.concept} lacks {prefix}1")
        return items

    def take_members(self) -> list["Item"]:
        members = self.take_numbered(":op")
        if any({member.concept, self.concept} == {"and", "or"} for member in members):
            raise UnwordableError('"A and B or C" has two readings')
        return members

    def take_flag(self, role: str, value: str) -> bool:
        item = self.peek(role)
        return bool(item and item.constant and item.concept == value and self.take(role))

    def take_negation(self) -> bool:
        return self.take_flag(":polarity", "-")

    def speak(self) -> None:
        """Only a noun can be referred to again. Anything else would return without its edges."""
        if self.spoken:
            raise UnwordableError("an event or a value is referred to twice")
        self.spoken = True

    def below(self) -> set["Item"]:
        seen, waiting = {self}, [self]
        while waiting:
            fresh = {item for _, item in waiting.pop().links} - seen
            seen |= fresh
            waiting += fresh
        return seen


def items_of(amr: Amr, known: Container[str]) -> list[Item]:
    """An item for each node, in written order."""
    items = {
        node.variable: Item(unquoted(node.concept), known=node.variable in known)
        for node in amr.nodes
    }
    for edge in amr.edges:
        if edge.constant:
            target = Item(unquoted(edge.target), constant=True)
        elif edge.target not in items:
            raise UnwordableError("a reference leads nowhere")
        else:
            edge = turned(edge) if is_inverse(edge.role) and not edge.defines else edge
            target = items[edge.target]
        if not target.words.strip(" ,"):
            raise UnwordableError("a value is empty")
        items[edge.source].links.append(
            (":domain" if edge.role == ":mod-of" else edge.role, target)
        )
    for item in items.values():
        if not item.words.strip(" ,") or item.concept.startswith(("amr-", "truth-value")):
            raise UnwordableError("a question or an unknown")
    return list(items.values())
