"""Complex words and their simpler paraphrases, for the paper's replace operation."""

import gzip
import math
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

import wordfreq

from simplifier.errors import InputError

BUILT_IN = Path(__file__).parent.parent / "data" / "simpler_words.tsv"

# Simple PPDB rates paraphrases from 1 to 5, and simplification from 0 to 1.
_LEAST_PARAPHRASE = 3.5
_LEAST_SIMPLIFICATION = 0.5


@lru_cache(maxsize=65_536)
def idf(phrase: str) -> float:
    """The mean over the words of -log(frequency), which is the phrase's TF-IDF.

    wordfreq's frequencies stand in for the paper's Wikipedia table.
    """
    found = wordfreq.tokenize(phrase.replace("_", " "), "en") or [phrase]
    return sum(-math.log(wordfreq.word_frequency(w, "en", minimum=1e-9)) for w in found) / len(
        found
    )


def read_paraphrases(path: Path = BUILT_IN) -> dict[str, list[str]]:
    """Each word's paraphrases, best first.

    A row is `complex, simple`, or Simple PPDB's `paraphrase score, simplification score,
    category, input, output`, with tabs between.
    """
    ranked: dict[str, list[tuple[float, str]]] = defaultdict(list)
    opener = gzip.open if path.suffix == ".gz" else open
    number = 0
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, start=1):
                cells = [cell.strip() for cell in line.strip().lower().split("\t")]
                if cells in ([""], ["complex", "simple"]):
                    continue
                if len(cells) == 2:
                    ranked[cells[0]].append((number, cells[1]))
                    continue
                meaning, simpler, _, word, plain = cells
                good = (
                    float(meaning) >= _LEAST_PARAPHRASE and float(simpler) > _LEAST_SIMPLIFICATION
                )
                if good and " " not in word:
                    ranked[word].append((-float(meaning) * float(simpler), plain))
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise InputError(f"Cannot read {path} as UTF-8 text: {type(error).__name__}.") from error
    except ValueError as error:
        raise InputError(f"{path.name} line {number} is not a row of Simple PPDB.") from error
    if not ranked:
        raise InputError(f"{path.name} has no usable paraphrases.")
    return {word: [plain for _, plain in sorted(choices)] for word, choices in ranked.items()}
