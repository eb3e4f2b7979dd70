"""How well the profiles recognise facts to protect, on model-labelled predicates.

python -m benchmarks.protection
"""

from benchmarks.data_files import OWN, read_rows
from simplifier.facts import Fact
from simplifier.profiles.profile import load_profile
from simplifier.profiles.rules import Rules


def main() -> None:
    rows = read_rows(OWN / "protection.jsonl")
    for name in ("health", "legal"):
        rules = Rules(load_profile(name))
        for vital in (True, False):
            group = [r["triple"] for r in rows if (r["profile"], r["protected"]) == (name, vital)]
            count = sum(bool(rules.protected([Fact.of(*triple)])) for triple in group)
            print(f"{name}: protects {count} of {len(group)} {'vital' if vital else 'other'} facts")


if __name__ == "__main__":
    main()
