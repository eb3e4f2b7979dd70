"""The default parser's Smatch against gold AMR graphs.

    python -m benchmarks.smatch_scores FILE [--split test] [--sample N] [--pipeline NAME]

FILE has `sentence` and `penman` on each line. Links to Wikipedia are left out of the gold graphs.
"""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

import smatch

from benchmarks.data_files import read_rows
from simplifier.amr.graph import Amr, Unparsed
from simplifier.amr.notation import to_penman
from simplifier.amr.parsing import SpacyParser


def smatch_scores(parsed: Sequence[Amr | Unparsed], gold: Sequence[str]) -> tuple[float, ...]:
    """Precision, recall and F1 over all triples. A sentence with no graph matches none."""
    matched = made = wanted = 0
    for graph, text in zip(parsed, gold, strict=True):
        text = _line(re.sub(r':wiki\s+("[^"]*"|-)', "", text))
        ours = _line(to_penman(graph)) if isinstance(graph, Amr) else text
        smatch.match_triple_dict.clear()
        counts = smatch.get_amr_match(ours, text)
        matched += counts[0] * isinstance(graph, Amr)
        made += counts[1] * isinstance(graph, Amr)
        wanted += counts[2]
    return tuple(smatch.compute_f(matched, made, wanted))


def _line(penman: str) -> str:
    return " ".join(line.strip() for line in penman.splitlines() if not line.startswith("#"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--split")
    parser.add_argument("--sample", type=int)
    parser.add_argument("--pipeline", default="en_core_web_trf")
    options = parser.parse_args()
    rows = read_rows(options.file, split=options.split, sample=options.sample)
    parsed = SpacyParser(options.pipeline).parse([row["sentence"] for row in rows])
    precision, recall, f1 = smatch_scores(parsed, [row["penman"] for row in rows])
    print(f"{len(rows)} graphs: precision {precision:.3f}, recall {recall:.3f}, Smatch {f1:.3f}")


if __name__ == "__main__":
    main()
