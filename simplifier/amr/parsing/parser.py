"""Parses batches of sentences to AMR."""

from collections.abc import Sequence

from simplifier.amr.graph import Amr, Token, Unparsed
from simplifier.amr.parsing.clauses import Clauses
from simplifier.amr.parsing.draft import Draft
from simplifier.amr.parsing.encoder import PIPELINE
from simplifier.amr.parsing.mending import mended
from simplifier.amr.parsing.syntax import bare_parser
from simplifier.amr.parsing.words import words_of

MAX_CHARACTERS = 4_000
MAX_DEPTH = 60


class SpacyParser:
    """`pipeline` is en_core_web_trf or en_core_web_md. It loads on first use."""

    def __init__(self, pipeline: str = PIPELINE) -> None:
        self._syntax = bare_parser(pipeline, int8=True)
        self.signature = f"spacy-amr-5:{pipeline}-3.8.0"

    def parse(self, sentences: Sequence[str]) -> list[Amr | Unparsed]:
        refusals = [_refusal(sentence) for sentence in sentences]
        accepted = [s for s, refusal in zip(sentences, refusals, strict=True) if not refusal]
        graphs = map(graph_of, accepted, self._syntax(accepted))
        return [refusal or next(graphs) for refusal in refusals]


def _refusal(sentence: str) -> Unparsed | None:
    if len(sentence) > MAX_CHARACTERS:
        return Unparsed(f"it is longer than {MAX_CHARACTERS:,} characters")
    if not any(character.isalnum() for character in sentence):
        return Unparsed("it has no words")
    if any("\ud800" <= character <= "\udfff" for character in sentence):
        return Unparsed("it is not valid Unicode")
    return None


def graph_of(sentence: str, tokens: Sequence[Token]) -> Amr | Unparsed:
    """The graph for one dependency tree."""
    words = words_of(tokens)
    if max(len(word.ancestors()) for word in words) > MAX_DEPTH:
        return Unparsed(f"its phrases nest more than {MAX_DEPTH} deep")
    root = mended(words)
    draft = Draft()
    return draft.finished(Clauses(draft).sentence(root), sentence, words)
