"""How many output sentences an independent entailment model finds supported by their source.

    python -m benchmarks.split_faithfulness FILE... [--sample 150] [--profile paper] [--show]

Each row of a file has a `source`. The judge is not the guard's model. A sentence that was kept
whole is its own source, so it counts as supported without a question.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import torch

from benchmarks.data_files import read_rows
from simplifier import Splitter
from simplifier.models import hub
from simplifier.models.batching import by_length
from simplifier.splitting.documents import Document

JUDGE = "facebook/bart-large-mnli"


def supported(pairs: Sequence[tuple[str, str]]) -> list[bool]:
    """Whether entailment is the likeliest of the three labels."""
    tokenizer = hub.load("AutoTokenizer", JUDGE)
    model = hub.load("AutoModelForSequenceClassification", JUDGE, dtype=torch.float32).eval()
    rows = [tokenizer(*pair)["input_ids"] for pair in pairs]
    verdicts = [False] * len(pairs)
    for batch in by_length([len(row) for row in rows], 800):
        inputs = tokenizer.pad({"input_ids": [rows[at] for at in batch]}, return_tensors="pt")
        with torch.inference_mode():
            labels = model(**inputs).logits.argmax(dim=1).tolist()
        for at, label in zip(batch, labels, strict=True):
            verdicts[at] = model.config.id2label[label] == "entailment"
    return verdicts


def report(path: Path, splitter: Splitter, sample: int, show: bool) -> None:
    rows = read_rows(path, sample=sample)
    sentences = [s for row in rows for s in Document.of(row["source"]).sentences]
    outcomes = splitter.split_sentences(sentences)
    pairs = [(outcome.source, piece) for outcome in outcomes for piece in outcome.pieces]
    verdicts = supported(pairs)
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
