import pytest

from simplifier.amr.parsing import SpacyParser
from simplifier.amr.realising import AnchoredRealiser
from simplifier.amr.selection import candidates


@pytest.fixture(scope="session")
def graphs_of():
    """Parses in float32. In int8, a doubtful sentence's parse differs between processors."""

    def parse(sentences):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PLAINGRAPH_INT8", "0")
            return dict(zip(sentences, SpacyParser().parse(sentences), strict=True))

    return parse


@pytest.fixture(scope="session")
def worded_splits(graphs_of):
    """Gives each sentence's splits that have words, finest first."""

    def worded(sentences):
        found = {}
        for sentence, amr in graphs_of(sentences).items():
            splits = AnchoredRealiser().realise([(amr, parts) for parts in candidates(amr)])
            found[sentence] = [" ".join(pieces) for pieces in splits if pieces]
        return found

    return worded
