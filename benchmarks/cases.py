"""Runs acceptance cases, and lists those that fail.

    python -m benchmarks.cases FOLDER [--only KIND]

FOLDER holds checking.jsonl, narration.jsonl, protection.jsonl and splitting.jsonl.
"""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from benchmarks.data_files import Row, read_rows
from simplifier import Checker, Narrator, Result, Simplifier, SplitResult, Splitter, Topic
from simplifier.facts import as_facts

KINDS = ("checking", "narration", "protection", "splitting")


def holds(case: Row, result: Result | SplitResult) -> bool:
    """The text has every `must` pattern and no `never`. `only_with` pairs share each sentence."""
    found = [bool(re.search(p, result.text, re.I)) for p in case["must"]]
    found += [not re.search(p, result.text, re.I) for p in case["never"]]
    for trigger, companion in case["only_with"]:
        touched = [s.text for s in result.sentences if re.search(trigger, s.text, re.I)]
        found += [bool(re.search(companion, text, re.I)) for text in touched]
    return all(found)


def case_failures(cases: Sequence[Row], keep_all: bool, narrator: Narrator | None) -> list[str]:
    failures = []
    for profile in dict.fromkeys(case["profile"] for case in cases):
        own = [case for case in cases if case["profile"] == profile]
        simplifier = Simplifier(profile, keep_all=keep_all, narrator=narrator)
        results = simplifier.simplify(Topic(as_facts(case["triples"])) for case in own)
        failures += [
            f"{c['id']}: {r.text}" for c, r in zip(own, results, strict=True) if not holds(c, r)
        ]
    return failures


def split_failures(cases: Sequence[Row]) -> list[str]:
    results = Splitter().split([case["source"] for case in cases])
    return [
        f"{case['id']}: {result.text}"
        for case, result in zip(cases, results, strict=True)
        if len(result.sentences) < case["at_least"] or not holds(case, result)
    ]


def verdict_failures(cases: Sequence[Row]) -> list[str]:
    verdicts = Checker().check_all((case["triples"], case["text"]) for case in cases)
    return [c["id"] for c, v in zip(cases, verdicts, strict=True) if v.faithful != c["faithful"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=KINDS)
    options = parser.parse_args()
    for name in [options.only] if options.only else KINDS:
        cases = read_rows(options.folder / f"{name}.jsonl")
        if name == "checking":
            failures = verdict_failures(cases)
        elif name == "splitting":
            failures = split_failures(cases)
        else:
            failures = case_failures(cases, name == "narration", None)
        print(f"{name}: {len(cases) - len(failures)} of {len(cases)} hold", *failures, sep="\n  ")


if __name__ == "__main__":
    main()
