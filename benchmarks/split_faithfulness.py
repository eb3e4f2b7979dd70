"""How many output sentences an independent entailment model finds supported by their source.

    python -m benchmarks.split_faithfulness FILE... [--sample 150] [--profile paper] [--show]

Each row of a file has a `source`. The judge is not the guard's model. A sentence that was kept
whole is its own source, so it counts as supported without a question.
"""

import argparse
from pathlib import Path

from benchmarks.data_files import read_rows
from simplifier import Splitter
from simplifier.evaluation.judge import SUPPORTED, Judge
from simplifier.splitting.documents import Document


def report(path: Path, splitter: Splitter, sample: int, show: bool) -> None:
    rows = read_rows(path, sample=sample)
    sentences = [s for row in rows for s in Document.of(row["source"]).sentences]
    outcomes = splitter.split_sentences(sentences)
    pairs = [(outcome.source, piece) for outcome in outcomes for piece in outcome.pieces]
    verdicts = [chance > SUPPORTED for chance in Judge()(pairs)]
    whole = sum(not outcome.pieces for outcome in outcomes)
    good, split = sum(verdicts), len(outcomes) - whole
    print(
        f"{path.name}: {len(rows)} rows, {len(outcomes)} sentences, "
        f"{split} split ({split / len(outcomes):.1%})\n"
        f"  supported, of all output sentences: {good + whole} of {len(pairs) + whole} "
        f"({(good + whole) / (len(pairs) + whole):.1%})\n"
        f"  supported, of the parts alone: {good} of {len(pairs)} ({good / max(1, len(pairs)):.1%})"
    )
    for (source, piece), verdict in zip(pairs, verdicts, strict=True):
        if show and not verdict:
            print(f"  {source}\n    -> {piece}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--sample", type=int, default=150)
    parser.add_argument("--profile", default="general")
    parser.add_argument("--show", action="store_true", help="list the unsupported parts")
    options = parser.parse_args()
    splitter = Splitter(options.profile)
    for path in options.files:
        report(path, splitter, options.sample, options.show)


if __name__ == "__main__":
    main()
