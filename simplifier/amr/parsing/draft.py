"""A graph under construction."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from simplifier.amr.graph import Amr, Edge, Node
from simplifier.amr.parsing.words import Word


@dataclass(eq=False)
class Concept:
    """The first of its `words` is its head."""

    name: str
    words: list[Word]
    links: list["Link"] = field(default_factory=list, repr=False)
    definition: "Link | None" = field(default=None, repr=False)


@dataclass(eq=False)
class Link:
    source: Concept
    role: str
    target: Concept | str
    words: list[Word]


@dataclass(frozen=True)
class Shared:
    """A subject that a clause takes from elsewhere, and the word to repeat for it, if any."""

    concept: Concept
    word: Word | None = None


class Draft:
    def __init__(self) -> None:
        self.concepts: dict[Word, Concept] = {}
        self._links: list[Link] = []

    def concept(self, name: str, *words: Word) -> Concept:
        made = Concept(re.sub(r'[\s()/:~"#\\^]+', "-", name).strip("-") or "thing", list(words))
        for word in words:
            self.concepts.setdefault(word, made)
        return made

    def link(
        self, source: Concept, role: str, target: Concept | str, words: Iterable[Word] = ()
    ) -> Link:
        """The first link to a concept defines it, and later ones are re-entrancies."""
        link = Link(source, role, target, list(words))
        if isinstance(target, Concept) and not target.definition:
            target.definition = link
        source.links.append(link)
        self._links.append(link)
        return link

    def refer(self, source: Concept, role: str, target: Concept, words: Iterable[Word]) -> Link:
        """A re-entrancy, even if the target is not defined yet."""
        definition = target.definition
        link = self.link(source, role, target, words)
        target.definition = definition
        return link

    def links_since(self, count: int) -> list[Link]:
        return self._links[count:]

    @property
    def link_count(self) -> int:
        return len(self._links)

    def hang_from(self, gap: Link) -> None:
        """Write a relative clause under the noun that fills its gap, by turning links round."""
        link: Link | None = gap
        while link:
            lower, upper = link.source, link.target
            assert isinstance(upper, Concept)
            following, lower.definition = lower.definition, link
            lower.links.remove(link)
            upper.links.append(link)
            link.source, link.target, link.role = upper, lower, inverse(link.role)
            link = following

    def finished(self, top: Concept, sentence: str, words: list[Word]) -> Amr:
        concepts, links = _written(top)
        anchored = {word for concept in concepts for word in concept.words}
        anchored |= {word for link in links for word in link.words}
        kept = set(concepts)
        for word in words:  # Articles, punctuation and the like go with the word above them.
            if word not in anchored:
                owners = (self.concepts.get(above) for above in word.ancestors())
                next((owner for owner in owners if owner in kept and owner), top).words.append(word)
        names, used = {}, Counter[str]()
        for concept in concepts:
            letter = concept.name[0] if "a" <= concept.name[0] <= "z" else "x"
            used[letter] += 1
            names[concept] = letter + (str(used[letter]) if used[letter] > 1 else "")
        nodes = tuple(Node(names[c], c.name, _indexes(c.words)) for c in concepts)
        edges = tuple(
            Edge(
                names[link.source],
                link.role,
                link.target if isinstance(link.target, str) else names[link.target],
                constant=isinstance(link.target, str),
                defines=isinstance(link.target, Concept) and link.target.definition is link,
                anchors=_indexes(link.words),
            )
            for link in links
        )
        tokens = tuple(
            replace(w.token, tag=w.tag, dependency=w.dependency, head=(w.head or w).at)
            for w in words
        )
        return Amr(names[top], nodes, edges, sentence, tokens)


def inverse(role: str) -> str:
    return role.removesuffix("-of") if role.endswith("-of") else f"{role}-of"


def quoted(text: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", " ".join(text.split())) + '"'


def _written(top: Concept) -> tuple[list[Concept], list[Link]]:
    """In PENMAN's order. A link that says the same as an earlier one hands it its words."""
    concepts, links = [top], []
    seen: dict[tuple[str, Concept | str], Link] = {}
    for link in top.links:
        defines = isinstance(link.target, Concept) and link.target.definition is link
        earlier = seen.setdefault((link.role, link.target), link)
        if earlier is not link and not defines:
            earlier.words += link.words
            continue
        links.append(link)
        if defines and isinstance(link.target, Concept):
            below = _written(link.target)
            concepts += below[0]
            links += below[1]
    return concepts, links


def _indexes(words: list[Word]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(word.at for word in words))
