"""A dependency tree that can be walked and rearranged."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from simplifier.amr.graph import Token

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
AUXILIARIES = ("aux", "auxpass")
INVERTED = ("had", "should", "were")
FINITE = ("VBD", "VBZ", "VBP", "MD")


@dataclass(eq=False)
class Word:
    """`unit` holds all the words of the name or date that this word heads."""

    at: int
    token: Token
    tag: str
    dependency: str
    head: "Word | None" = field(default=None, repr=False)
    children: list["Word"] = field(default_factory=list, repr=False)
    unit: list["Word"] = field(default_factory=list, repr=False)
    kind: str = ""

    @property
    def lower(self) -> str:
        return self.token.text.lower()

    @property
    def lemma(self) -> str:
        return self.token.lemma.lower() or self.lower

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith(("VB", "MD")) and not self.unit

    @property
    def is_name(self) -> bool:
        return bool(self.unit) and self.kind != "DATE"

    @property
    def is_mark(self) -> bool:
        return not self.unit and not any(character.isalnum() for character in self.lower)

    @property
    def is_finite(self) -> bool:
        return any(word.tag in FINITE for word in (self, *self.having(*AUXILIARIES)))

    @property
    def inverted_auxiliary(self) -> "Word | None":
        """The word that stands for "if" in "should you leave" and "had she been well"."""
        first = min([self, *self.having(*AUXILIARIES)], key=lambda word: word.at)
        subject = self.first(*SUBJECTS)
        is_inverted = self.dependency == "advcl" and subject and first.at < subject.at
        is_bare = first.lower in INVERTED and not self.first("mark")
        return first if is_inverted and is_bare else None

    def having(self, *dependencies: str) -> list["Word"]:
        return [child for child in self.children if child.dependency in dependencies]

    def first(self, *dependencies: str) -> "Word | None":
        return next(iter(self.having(*dependencies)), None)

    def ancestors(self) -> list["Word"]:
        found, word = [], self.head
        while word:
            found.append(word)
            word = word.head
        return found

    def subtree(self) -> list["Word"]:
        found = [self]
        for word in found:
            found += word.children
        return sorted(found, key=lambda word: word.at)

    def move(self, head: "Word | None", dependency: str = "") -> None:
        """A move that would make a word its own ancestor is not made."""
        if head and self in (head, *head.ancestors()):
            return
        if self.head:
            self.head.children.remove(self)
        self.head, self.dependency = head, dependency or self.dependency
        if head:
            head.children = sorted([*head.children, self], key=lambda word: word.at)

    def replace_head(self, dependency: str) -> None:
        """Take the head's place, and make it a dependant."""
        head = self.head
        assert head is not None
        self.move(head.head, head.dependency)
        head.move(self, dependency)


def words_of(tokens: Sequence[Token]) -> list[Word]:
    """One tree: any root after the first hangs from the first."""
    words = [Word(at, token, token.tag, token.dependency) for at, token in enumerate(tokens)]
    root = next(word for word in words if word.token.head == word.at)
    for word in words:
        if word.token.head != word.at:
            word.move(words[word.token.head])
        elif word is not root:
            word.move(root, "dep")
    return words
