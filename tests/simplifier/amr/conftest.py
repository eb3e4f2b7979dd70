import pytest

from simplifier.amr.parsing import SpacyParser
from simplifier.amr.realising import AnchoredRealiser
from simplifier.amr.selection import candidates


@pytest.fixture(scope="session")
def worded_splits():
    """Gives each sentence's splits that have words, finest first."""

    def worded(sentences):
        found = {}
        for sentence, amr in zip(sentences, SpacyParser().parse(sentences), strict=True):
            splits = AnchoredRealiser().realise([(amr, parts) for parts in candidates(amr)])
            found[sentence] = [" ".join(pieces) for pieces in splits if pieces]
        return found

    return worded
