"""What a query costs must not depend on how much else is stored. Neo4j counts, and no clock."""

import re
from pathlib import Path

import pytest

from benchmarks.history import cloned, queries
from cypher import statement
from graphstore.database import Database
from graphstore.reusing import Copy
from tests.graphstore.searching import SETTINGS, searched

NAMES = sorted(path.stem for path in (Path(__file__).parents[2] / "cypher").glob("*.cypher"))


def operators(plan):
    yield plan
    for child in plan.get("children", ()):
        yield from operators(child)


def test_history_queries_read_no_more_among_six_times_the_runs(store, monkeypatch):
    database, hits = store._database, []
    common, rare = store.load(*([(name, "has", f"{n}") for n in range(4)] for name in "AB"))
    originals = [Copy(common, SETTINGS.signature, searched(store, [common, rare])[0].run)]

    def profiling(database, tx):
        def run(name, /, **parameters):
            result = tx.run(f"PROFILE {statement(name)}", parameters, workspace=database.workspace)
            rows = list(result)
            hits.append(sum(each["dbHits"] for each in operators(result.consume().profile)))
            return rows

        return run

    def costs(graph, size):
        copies, found = cloned(database, graph, originals, size), {}
        with monkeypatch.context() as patch:
            patch.setattr(Database, "_runner", profiling)
            for name, ask in queries(database, copies[0], graph, rare).items():
                hits.clear()
                ask()
                found[name] = sum(hits)
        return found

    few, many = costs("few", 45), costs("many", 225)
    assert all(few.values())
    assert [name for name in few if many[name] > 1.5 * few[name] + 100] == []


@pytest.mark.parametrize("name", [name for name in NAMES if "replan=skip" in statement(name)])
def test_a_statement_that_is_planned_once_names_an_index_for_each_look_up(name):
    """It may be planned while the database is empty, and a scan then looks as good as a seek."""
    text = re.sub("//.*", "", statement(name))
    looked_up = re.findall(r"\((\w*:Pg\w+) \{", re.sub(r"(CREATE|MERGE) .*", "", text))
    assert looked_up == re.findall(r"USING INDEX SEEK (\w+:\w+)", text)
