"""Parts that are no sentence. An entailment model passes these, as they claim nothing false."""

import re
from collections.abc import Iterator, Sequence

_NO_SUBJECT = re.compile(r"(?:(?:However,|So) )?(?i:has|is|are|was|were) (?!.*\?)")
_NO_MAIN_CLAUSE = re.compile(r"(?:While|Whilst|Although|Though|Whereas|Because|Unless) [^,]*$")
_BRACKETS = (("(", ")"), ("[", "]"), ("“", "”"))
# An apostrophe looks like a closing mark, so only an opening one can be found alone.
_LEFT_OPEN = re.compile(r"(?<!\S)['‘](?!s\b)[^\W\d](?!.*['’](?!\w))")
_QUOTES = re.compile(r"\"|''|``")


def fragment_faults(source: str, pieces: Sequence[str]) -> Iterator[str]:
    """A fault that the source has too is not the split's."""
    if len(set(pieces)) < len(pieces):
        yield "Two parts say the same."
    for piece in pieces:
        lacks = (each for each in (_NO_SUBJECT, _NO_MAIN_CLAUSE) if each.match(piece))
        if len(piece.split()) < 2 or any(not each.match(source) for each in lacks):
            yield f'"{piece}" is no sentence.'
        elif not _is_paired(piece) and _is_paired(source):
            yield f'"{piece}" has half of a pair of brackets or quotation marks.'


def _is_paired(text: str) -> bool:
    closed = all(text.count(opening) == text.count(closing) for opening, closing in _BRACKETS)
    return closed and not _LEFT_OPEN.search(text) and len(_QUOTES.findall(text)) % 2 == 0
