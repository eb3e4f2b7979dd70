"""How far a text may depart from its facts' own words, and how sure entailment must be."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Standard:
    """The numbers are the least chances of entailment.

    `stated` is for a fact whose own words are in the text, and `paraphrased` for any
    other. `supported` is for a sentence with no new word, with new words, and with a new name.
    `strict` allows no shortened name and no loose word. `closed` allows no new content word.
    """

    stated: float
    paraphrased: float
    supported: tuple[float, float, float]
    strict: bool = False
    closed: bool = False


# People paraphrase freely, and a checker that cries wolf is switched off.
FOR_ANY_TEXT = Standard(0.02, 0.2, (0.05, 0.1, 0.3))
# Our own narration can afford to be refused: the cost is a plainer sentence.
FOR_NARRATION = Standard(0.4, 0.4, (0.4, 0.5, 0.5), strict=True)
FOR_PROTECTED = replace(FOR_NARRATION, closed=True)
