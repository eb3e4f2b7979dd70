import re
from pathlib import Path

import pytest

from cypher import migrations, statement

ROOT = Path(__file__).parents[2]
NAMES = sorted(path.stem for path in (ROOT / "cypher").glob("*.cypher"))


@pytest.mark.parametrize("name", NAMES)
def test_a_statement_is_described_and_scoped(name):
    text = statement(name)
    assert text.startswith("// ")
    assert "$workspace" in text or name.startswith(("schema_", "server_"))
    labels = re.findall(r"\(\w*((?::\w+)+)", re.sub("//.*", "", text))
    assert all(label.startswith("Pg") for found in labels for label in found.split(":")[1:])


def test_migrations_are_numbered_without_gaps():
    numbers = [number for number, _ in migrations()]
    assert numbers == list(range(1, len(numbers) + 1))
    assert all(text.startswith("CREATE") for text in migrations()[0][1])
