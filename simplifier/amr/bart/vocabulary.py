"""AMRBART's tokens. No merge rule makes its additions, so they are looked up directly."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

import regex
from tokenizers import decoders, models, pre_tokenizers

from simplifier.amr.notation import quoted, unquoted
from simplifier.errors import ModelError

_SPACE = "Ġ"
_NEEDED = ("<s>", "<pad>", "</s>", "<unk>", "<mask>", "<AMR>", "</AMR>", "Ġ<lit>", "Ġ</lit>", "Ġ:")
_WORD_PIECES = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"
_TEXT_PIECES = regex.compile(_WORD_PIECES)
_GRAPH_PIECES = regex.compile(r" ?<[a-z]+:?\d*>| ?:[^\s]+|" + _WORD_PIECES)


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        self.ids, merges = _read(folder)
        if missing := [token for token in (*_NEEDED, "Ġ<pointer:0>") if token not in self.ids]:
            raise ModelError(
                f"The model's vocabulary lacks {missing[0]}. Name an AMRBART v2 checkpoint."
            )
        self._tokens = {number: token for token, number in self.ids.items()}
        self._merger = models.BPE(self.ids, merges, unk_token="<unk>")
        self._bytes = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)

    def parser_input(self, sentence: str) -> list[int]:
        return self._numbers(["<s>", *self._text(sentence), "</s>", "<AMR>", "<mask>", "</AMR>"])

    def realiser_input(self, items: Sequence[str]) -> list[int] | None:
        """None if an item has no token, as with `<pointer:151>`."""
        graph = [token for item in items for token in self._item(item)]
        ids = self._numbers(["<s>", "<mask>", "</s>", "<AMR>", *graph, "</AMR>"])
        return None if self.ids["<unk>"] in ids else ids

    def text_of(self, ids: Sequence[int]) -> str:
        tokens = [self._tokens.get(number, "<unk>") for number in ids]
        return str(decoders.ByteLevel().decode(tokens)).strip()

    def items_of(self, ids: Sequence[int]) -> list[str]:
        items: list[str] = []
        literal: list[str] | None = None
        for word in self.text_of(ids).split():
            if literal is not None and word == "</lit>":
                items.append(quoted("_".join(literal)))
                literal = None
            elif literal is not None:
                literal.append(word)
            elif word == "<lit>":
                literal = []
            elif items[-1:] == [":"]:
                items[-1] += word
            else:
                items.append(word)
        return items if literal is None else [*items, "<unk>"]

    def _numbers(self, tokens: Sequence[str]) -> list[int]:
        return [self.ids.get(token, self.ids["<unk>"]) for token in tokens]

    def _text(self, sentence: str) -> list[str]:
        return [token for word in sentence.split() for token in self._merged(word, _TEXT_PIECES)]

    def _item(self, item: str) -> list[str]:
        if item.startswith('"') and item.endswith('"'):
            return ["Ġ<lit>", *self._merged(unquoted(item).replace("_", " ")), "Ġ</lit>"]
        if _SPACE + item in self.ids:
            return [_SPACE + item]
        if re.match(r".+-\d\d", item):
            return [*self._merged(item[:-3]), item[-3:]]
        if item.startswith(":") and item.endswith("-of"):
            base = _SPACE + item[:-3]
            return [*([base] if base in self.ids else ["Ġ:", *self._merged(item[1:-3])]), "-of"]
        if item.startswith(":"):
            return ["Ġ:", *self._merged(item[1:])]
        return ["<unk>"] if item.startswith("<") and item.endswith(">") else self._merged(item)

    def _merged(self, words: str, pieces: regex.Pattern[str] = _GRAPH_PIECES) -> list[str]:
        return [
            token.value
            for piece in pieces.findall(" " + words.encode(errors="replace").decode())
            for mapped, _ in self._bytes.pre_tokenize_str(piece)
            for token in self._merger.tokenize(mapped)
        ]


def _read(folder: Path) -> tuple[dict[str, int], list[tuple[str, str]]]:
    try:
        ids = json.loads((folder / "vocab.json").read_text("utf-8"))
        if (added := folder / "added_tokens.json").exists():
            ids = json.loads(added.read_text("utf-8")) | ids
        lines = (folder / "merges.txt").read_text("utf-8").split("\n")
        pairs = (line.split(" ") for line in lines if line and not line.startswith("#version"))
        merges = [(left, right) for left, right in pairs]
        if not all(part in ids for left, right in merges for part in (left, right, left + right)):
            raise ValueError("A merge is not in the vocabulary.")
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(
            "The model has no readable vocab.json and merges.txt. Name an AMRBART v2 checkpoint."
        ) from error
    return ids, merges
