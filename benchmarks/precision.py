"""Each int8 model beside its float32 form, on the same inputs: its speed, and how far it strays.

python -m benchmarks.precision WEBNLG_DEV [--sample 60]
"""

import argparse
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
import sacrebleu

from benchmarks.data_files import Row, read_rows
from benchmarks.timing import apart
from simplifier.facts import as_facts

Answers = dict[str, tuple[float, list[Any]]]


def answers(rows: list[Row], int8: bool) -> Answers:
    """By model, its processor time and what it gave."""
    os.environ["PLAINGRAPH_INT8"] = str(int(int8))
    from simplifier.evaluation.judge import Judge, premise_of
    from simplifier.models.entailment import Entailment
    from simplifier.models.fluency import Fluency
    from simplifier.models.salience import Salience
    from simplifier.models.seq2seq import Seq2SeqNarrator
    from simplifier.narration.published import as_graph
    from simplifier.wording.templates import template

    graphs, texts = [as_facts(row["triples"]) for row in rows], [r["references"][0] for r in rows]
    told = list(zip(graphs, texts, strict=True))
    work: dict[str, tuple[Callable[[Any], list[Any]], list[Any]]] = {
        "narrator": (
            partial(Seq2SeqNarrator().narrate, beams=1),
            [as_graph(g[:3]) for g in graphs],
        ),
        "checker": (Entailment(), [(text, template(f)) for facts, text in told for f in facts]),
        "GPT-2": (Fluency(), texts),
        "BERTScore": (Salience(), [(text, template(facts[0])) for facts, text in told]),
        "judge": (Judge(), [(premise_of(facts, text), text) for facts, text in told]),
    }
    found = {}
    for name, (model, inputs) in work.items():
        model(inputs[:1])
        started, given = process_time(), model(inputs[1:])
        found[name] = process_time() - started, given
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--sample", type=int, default=60)
    options = parser.parse_args()
    rows = read_rows(options.file, sample=options.sample + 1)
    exact, rough = (apart(answers, rows, int8) for int8 in (False, True))
    for name, (slow, expected) in exact.items():
        fast, given = rough[name]
        if name == "narrator":
            texts, wanted = (["".join(each) for each in side] for side in (given, expected))
            same, bleu = np.mean(np.array(texts) == wanted), sacrebleu.corpus_bleu(texts, [wanted])
            strays = f"{same:.0%} of texts the same, BLEU {bleu.score:.0f} against float32's"
        else:
            gaps = np.abs(np.subtract(given, expected))
            strays = f"mean gap {gaps.mean():.4f}, largest {gaps.max():.4f}"
        print(f"{name}, {len(given)} inputs: {slow / fast:.1f} times as fast; {strays}")


if __name__ == "__main__":
    main()
