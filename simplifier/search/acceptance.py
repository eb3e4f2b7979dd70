"""The four searches of KGSimple (section 3.5)."""

import math
from random import Random

SEARCHES = ("sa", "prev", "zero-best", "zero-last")

# The schedule of the authors' code. It reaches 0 after 50 steps.
_TEMPERATURE = 0.03
_COOLING = 0.0006


def decide(search: str, new: float, old: float, step: int, rng: Random) -> tuple[bool, str]:
    """Whether to accept a total score of `new` after one of `old`, and why."""
    if new <= 0:
        return False, "the score is zero"
    if search in ("zero-best", "zero-last"):
        return True, "the score is above zero"
    if new > old:
        return True, "the score rose"
    temperature = _TEMPERATURE - _COOLING * (step - 1)
    # The paper prints this exponent with its sign reversed.
    if search == "sa" and temperature > 0 and rng.random() < math.exp((new - old) / temperature):
        return True, "the score did not rise, but annealing allowed it"
    return False, "the score did not rise"
