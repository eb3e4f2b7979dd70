"""Corpus SARI of the guarded splitter, beside a copy of the input and any published outputs.

    python -m benchmarks.splitting FILE [--sample N] [--pipeline NAME] [--profile paper]

FILE has `source` and `references` on each line, and may have other systems' `outputs`.
"""

import argparse
from pathlib import Path

from benchmarks.data_files import read_rows
from simplifier import Splitter
from simplifier.amr.parsing import SpacyParser
from simplifier.evaluation.sari import corpus_sari


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--sample", type=int)
    parser.add_argument("--pipeline", default="en_core_web_trf")
    parser.add_argument("--profile", default="general")
    options = parser.parse_args()
    rows = read_rows(options.file, sample=options.sample)
    sources, references = [row["source"] for row in rows], [row["references"] for row in rows]
    splitter = Splitter(options.profile, parser=SpacyParser(options.pipeline))
    outcomes = splitter.split_sentences(sources)
    systems = {"copy": sources, "plaingraph": [" ".join(o.sentences) for o in outcomes]}
    systems |= {name: [row["outputs"][name] for row in rows] for name in rows[0].get("outputs", ())}
    print(f"{'':24} SARI   add  keep  delete")
    for name, outputs in systems.items():
        sari = corpus_sari(sources, outputs, references)
        print(f"{name:24} {sari.score:4.1f}  {sari.add:4.1f}  {sari.keep:4.1f}  {sari.delete:6.1f}")
    split = sum(len(outcome.sentences) > 1 for outcome in outcomes)
    refused = sum(bool(outcome.refusals) for outcome in outcomes)
    print(f"{split} of {len(rows)} sources were split; the checker refused a split of {refused}.")


if __name__ == "__main__":
    main()
