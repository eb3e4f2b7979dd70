"""The default realiser: the sentence's own words where a graph has them, and rules otherwise."""

from collections.abc import Sequence

from simplifier.amr.graph import Amr, Part, Realiser
from simplifier.amr.realising import AnchoredRealiser
from simplifier.amr.unanchored import GraphRealiser


class RuleRealiser:
    def __init__(self) -> None:
        self._anchored: Realiser = AnchoredRealiser()
        self._unanchored: Realiser = GraphRealiser()

    @property
    def signature(self) -> str:
        return f"{self._anchored.signature}+{self._unanchored.signature}"

    def realise(self, splits: Sequence[tuple[Amr, Sequence[Part]]]) -> list[list[str] | None]:
        anchored = iter(self._anchored.realise([each for each in splits if each[0].tokens]))
        others = iter(self._unanchored.realise([each for each in splits if not each[0].tokens]))
        return [next(anchored if amr.tokens else others) for amr, _ in splits]
