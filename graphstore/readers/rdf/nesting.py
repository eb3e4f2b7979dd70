"""Refuses deep nesting before a parser meets it: native parsers overflow their stack."""

import re

from graphstore.readers.source import MAX_NESTING
from simplifier.errors import InputError

# Strings, IRIs, comments and escapes of Turtle, SPARQL and JSON. No branch can fail far from its
# start, so a scan is linear whatever the text.
QUOTED = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?'
    r"|'''(?:[^'\\]++|\\.|'(?!''))*+(?:''')?"
    r'|"(?:[^"\\\r\n]++|\\.)*+"?'
    r"|'(?:[^'\\\r\n]++|\\.)*+'?"
    r'|<[^<>"{} \r\n]*+>'
    r"|#[^\r\n]*+"
    r"|\\."
)
_TOKEN = re.compile(rf"(<<|[\[({{])|(>>|[\])}}])|{QUOTED}", re.S)


def check_nesting(text: str, name: str) -> None:
    depth = 0
    for token in _TOKEN.finditer(text):
        if token.lastindex:
            depth = depth + 1 if token[1] else max(depth - 1, 0)
            if depth > MAX_NESTING:
                raise too_deep(f"{name} line {text.count(chr(10), 0, token.start()) + 1}")


def too_deep(place: str, limit: int = MAX_NESTING) -> InputError:
    return InputError(f"{place}: the data is nested more than {limit} levels deep.")
