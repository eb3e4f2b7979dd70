"""Every Cypher statement, one to a named file, and the numbered schema migrations."""

import re
from functools import cache
from importlib.resources import files

_MIGRATION_NAME = re.compile(r"(\d+)_.+\.cypher")
_STATEMENT_END = re.compile(r";[ \t]*$", re.MULTILINE)
_COMMENT_LINE = re.compile(r"^[ \t]*//.*$", re.MULTILINE)


@cache
def statement(name: str) -> str:
    """The text of NAME.cypher."""
    return (files(__name__) / f"{name}.cypher").read_text(encoding="utf-8")


def migrations() -> list[tuple[int, list[str]]]:
    """The number and the statements of each migrations/NNN_name.cypher, in order."""
    return sorted(
        (int(match[1]), _split(file.read_text(encoding="utf-8")))
        for file in (files(__name__) / "migrations").iterdir()
        if (match := _MIGRATION_NAME.fullmatch(file.name))
    )


def _split(script: str) -> list[str]:
    # Comments go first: one may end in a semicolon, or follow the last statement.
    parts = _STATEMENT_END.split(_COMMENT_LINE.sub("", script))
    return [part.strip() for part in parts if part.strip()]
