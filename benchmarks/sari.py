"""Corpus SARI (Xu et al., 2016) with EASSE's defaults: lower case, 13a tokens, F1 for deletion."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

_ORDERS = (1, 2, 3, 4)
_tokenize = Tokenizer13a()

Grams = Counter[tuple[str, ...]]


class Sari(NamedTuple):
    """From 0 to 100; higher is better."""

    add: float
    keep: float
    delete: float

    @property
    def score(self) -> float:
        return fmean(self)


def corpus_sari(
    sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]]
) -> Sari:
    """Counts are summed over the corpus, and the F1 of each n-gram order is averaged."""
    totals = {(operation, n): [0, 0, 0] for operation in range(3) for n in _ORDERS}
    for source, output, own in zip(sources, outputs, references, strict=True):
        for n in _ORDERS:
            wanted = sum((_grams(reference, n) for reference in own), Grams())
            edits = _edits(_grams(source, n), _grams(output, n), wanted, len(own))
            for operation, (made, right) in enumerate(edits):
                for at, grams in enumerate((made & right, made, right)):
                    totals[operation, n][at] += grams.total()
    return Sari(*(100 * fmean(_f1(*totals[op, n]) for n in _ORDERS) for op in range(3)))


def _edits(source: Grams, output: Grams, wanted: Grams, count: int) -> list[tuple[Grams, Grams]]:
    """What the output and the references add, keep and delete."""
    added = Grams(output.keys() - source.keys()), Grams(wanted.keys() - source.keys())
    source = Grams({gram: times * count for gram, times in source.items()})
    output = Grams({gram: times * count for gram, times in output.items()})
    return [added, (source & output, source & wanted), (source - output, source - wanted)]


def _grams(text: str, n: int) -> Grams:
    words = _tokenize(text.lower()).split()
    return Grams(tuple(words[at : at + n]) for at in range(len(words) - n + 1))


def _f1(correct: int, made: int, wanted: int) -> float:
    return 2 * correct / (made + wanted) if correct else 0.0
