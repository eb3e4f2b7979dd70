"""The checker's word lists, from data/claims.toml."""

import tomllib
from importlib.resources import files

_DATA = tomllib.loads((files("simplifier") / "data" / "claims.toml").read_text("utf-8"))
_PAIRS = [pair.split("/") for pair in _DATA["opposites"].split()]

OPPOSITES = [(a, b) for pair in _PAIRS for a, b in (pair, pair[::-1])]
PLACING = frozenset(_DATA["placing"])
SYMMETRIC = tuple(_DATA["symmetric"])
GENERIC = frozenset(_DATA["generic"].split())
IMPLIED = frozenset(_DATA["implied"].split())
NEUTRAL = frozenset(_DATA["neutral"].split())
STRONGER = {word: licences.split() for word, licences in _DATA["stronger"].items()}
WORDINGS: dict[str, list[str]] = _DATA["wordings"]
CEASING = frozenset(_DATA["ceasing"].split())
NARROWING = frozenset(_DATA["narrowing"].split())
HEDGING = frozenset(_DATA["hedging"].split())
DOUBTING = HEDGING | frozenset(_DATA["doubting"].split())
