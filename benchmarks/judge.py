"""How well the evaluation's judge tells true sentences from false ones.

    python -m benchmarks.judge WEBNLG_DEV [--sample 60]

Each graph of more than three facts gives a template of one fact, one sentence of a reference, a
template whose object is that of another of its facts, and a reference's sentence with a fault.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.corruptions import CORRUPTIONS, Case
from benchmarks.data_files import read_rows
from simplifier.checking.mentions import Passage
from simplifier.evaluation.judge import SUPPORTED, Judge, premise_of
from simplifier.facts import as_facts
from simplifier.wording.templates import template


def sentences_of(case: Case) -> list[str]:
    spans = Passage(case.text, as_facts(case.triples)).sentences
    return [case.text[start:end] for start, end in spans]


def trials(case: Case, others: Sequence[Case], rng: Random) -> Iterator[tuple[str, str]]:
    facts = as_facts(case.triples)
    yield "true template", template(rng.choice(facts))
    yield "reference", rng.choice(sentences_of(case))
    fact, other = rng.sample(facts, 2)
    alike = {f.object for f in facts if (f.subject, f.predicate) == (fact.subject, fact.predicate)}
    if other.object not in {*alike, fact.subject}:
        yield "crossed template", template(replace(fact, object=other.object))
    for name in rng.sample(["value", "negation", "added"], 3):
        faulty = CORRUPTIONS[name](case, others, rng)
        if faulty and faulty.triples == case.triples:
            for sentence in sentences_of(faulty):
                if sentence not in sentences_of(case):
                    yield "faulty reference", sentence
                    return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--sample", type=int, default=60)
    options, rng = parser.parse_args(), Random(0)
    rows = [row for row in read_rows(options.file) if len(row["triples"]) > 3]
    cases = [
        Case(r["triples"], rng.choice(r["references"])) for r in rng.sample(rows, options.sample)
    ]
    pairs = defaultdict(list)
    for case in cases:
        for kind, sentence in trials(case, cases, rng):
            pairs[kind].append((premise_of(as_facts(case.triples), sentence), sentence))
    judge = Judge()
    for kind, asked in pairs.items():
        share = fmean(chance > SUPPORTED for chance in judge(asked))
        print(f"{kind}: {share:.0%} of {len(asked)} supported")


if __name__ == "__main__":
    main()
