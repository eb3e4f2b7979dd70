"""Reading the user's own Neo4j and writing back to it. The managed server plays that part."""

import json
import socket

import pytest

from graphstore.live import read_neo4j, write_back
from graphstore.live.elements import WRITTEN, element_id
from graphstore.managed import ManagedServer
from graphstore.readers.ledger import Ledger
from simplifier.errors import DatabaseError, InputError
from simplifier.records import Result
from tests.helpers import SCORES, begin

CLINIC = """
CREATE (drug:Drug {name: 'Warfarin', brandName: ['Coumadin', 'Jantoven'], maxDose: 0.00001,
        approved: date('1954-06-08'), halfLife: duration('P1DT16H'),
        embedding: [n IN range(1, 64) | 1.0 / n]}),
  (clot:Disease {title: 'thrombosis'}), (pain:Disease {label: 'pain'}),
  (ada:Patient {firstName: 'Ada', lastName: 'Lind', title: 'Dr'}),
  (drug)-[:TREATS {dose: '5 mg', routes: ['mouth', 'vein']}]->(clot),
  (drug)-[:TREATS {negated: true}]->(pain),
  (ada)-[:HAS {exists: false}]->(pain),
  (ada)-[:TAKE {modality: 'must not'}]->(drug)
"""
WARFARIN = {
    "Warfarin | is a | drug",
    "Warfarin | brandName | Coumadin",
    "Warfarin | brandName | Jantoven",
    "Warfarin | maxDose | 0.00001",
    "Warfarin | approved | 1954-06-08",
    "Warfarin | halfLife | 1 day 16 hours",
    "Warfarin | TREATS | thrombosis (dose: 5 mg; routes: mouth, vein)",
    "Warfarin | TREATS | pain (negated)",
    "thrombosis | is a | disease",
    "pain | is a | disease",
}
ADA = {
    "Ada Lind | is a | patient",
    "Ada Lind | title | Dr",
    "Ada Lind | HAS | pain (negated)",
    "Ada Lind | TAKE | Warfarin (negated; must)",
}
CLEAR = "MATCH (n) WHERE none(l IN labels(n) WHERE l STARTS WITH 'Pg') DETACH DELETE n"


@pytest.fixture
def uri(home, query, monkeypatch):
    login = ManagedServer(home).start()
    monkeypatch.setenv("PLAINGRAPH_SOURCE_USERNAME", login.username)
    monkeypatch.setenv("PLAINGRAPH_SOURCE_PASSWORD", login.password)
    query(CLEAR)
    query(CLINIC)
    yield login.uri
    query(CLEAR)


def said(uri, ledger=None, **choice):
    return sorted(map(str, read_neo4j(uri, ledger or Ledger(), **choice)))


def pull(store, uri):
    ledger = Ledger()
    return store.import_facts(read_neo4j(uri, ledger), "clinic", ledger)


def finished(store, about):
    """A run whose text is "The start."."""
    (topic,) = store.topics("clinic", about, keep_all=True)
    run = begin(store, topic)
    store.finish_runs([Result(run, None, f"{run}.0", "", "", (), (), SCORES, 1.0, 1.0, ())])
    return run


def texts(query):
    rows = query("MATCH (n) WHERE n.plain IS NOT NULL RETURN n.name AS name, n.plain AS text")
    return {row["name"]: row["text"] for row in rows}


def test_everything_is_read_but_our_own_nodes_and_a_second_pull_changes_nothing(store, uri, query):
    assert pull(store, uri).version == 1
    assert said(uri) == sorted(WARFARIN | ADA)
    assert said(uri, query="MATCH (n:PgGraph)-[r]->() RETURN n, r LIMIT 3") == []
    assert pull(store, uri).version == 1
    query("MATCH (n:Drug) SET n.maxDose = 10")
    assert pull(store, uri).version == 2


def test_labels_choose_nodes_and_what_they_point_to(uri):
    ledger = Ledger()
    assert said(uri, ledger, labels=["Drug"]) == sorted(WARFARIN)
    assert ledger.skipped == {
        "properties that hold bytes or an embedding": 1,
        "relationships that come from nodes of other labels": 1,
    }
    assert sorted(ledger.kinds.values()) == ["disease", "disease", "drug"]
    with pytest.raises(InputError, match=r"label Drug`\) //\. There are: Disease, Drug, Patient\."):
        said(uri, labels=["Drug`) //"])


@pytest.mark.parametrize("returned", ["path", "link", "drug, link, other", "{all: collect(link)}"])
def test_a_query_may_return_any_graph_elements(uri, returned):
    text = f"MATCH path = (drug:Drug)-[link]->(other) RETURN {returned}"
    assert said(uri, query=text) == sorted(WARFARIN)


def test_a_query_may_return_triples(uri):
    text = """MATCH (a:Drug)-[r]->(b) RETURN a AS subject, type(r) AS predicate,
        b.title AS object, r.dose AS dose, true AS negated"""
    ledger = Ledger()
    (fact,) = read_neo4j(uri, ledger, query=text)
    assert str(fact) == "Warfarin | TREATS | thrombosis (negated; dose: 5 mg)"
    assert element_id(fact.subject_id)
    assert ledger.skipped == {"query rows with no subject, predicate or object": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("MATCH (n:Drug) DETACH DELETE n", "read-only"),
        ("MATCH (n:Drug) SET n.name = 'x' RETURN n", "read-only"),
        ("CREATE INDEX FOR (n:Drug) ON (n.name)", "read-only"),
        ("MATCH (n:Drug RETURN n", r"cannot run the query: .*line 1"),
        ("MATCH (n:Drug) RETURN n.name", "AS subject"),
    ],
)
def test_a_query_that_writes_or_says_nothing_is_refused(uri, text, message):
    with pytest.raises(InputError, match=message):
        said(uri, query=text)
    assert said(uri) == sorted(WARFARIN | ADA)


def test_the_login_stays_secret_and_goes_only_to_its_own_server(home, uri, monkeypatch):
    with pytest.raises(InputError, match="Leave the login out") as refused:
        said(uri.replace("//", "//neo4j:sesame@"))
    assert "sesame" not in str(refused.value)
    monkeypatch.delenv("PLAINGRAPH_SOURCE_PASSWORD")
    monkeypatch.setenv("NEO4J_PASSWORD", ManagedServer(home).start().password)
    monkeypatch.setenv("NEO4J_URI", uri)
    assert said(uri, labels=["Drug"]) == sorted(WARFARIN)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = f"bolt://127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv("NEO4J_URI", nowhere)
        with pytest.raises(DatabaseError, match="refused the login"):
            said(uri)
        with pytest.raises(DatabaseError, match="cannot be reached"):
            said(nowhere)


def test_a_written_text_can_be_renewed_and_is_never_read_as_data(store, uri, query):
    pull(store, uri)
    runs = [finished(store, "Warfarin"), finished(store, "thrombosis")]
    assert texts(query) == {}
    for _ in range(2):
        assert [each.run for each in write_back(store, runs, "plain", uri)] == runs
    assert texts(query) == {"Warfarin": "The start.", None: "The start."}
    assert len(query(f"MATCH (n:Drug) RETURN n.{WRITTEN} AS marks")[0]["marks"]) == 1
    assert pull(store, uri).version == 1

    query("MATCH (n:Drug) SET n.plain = 'Edited by a nurse.'")
    assert "Warfarin | plain | Edited by a nurse." in said(uri)
    pull(store, uri)
    with pytest.raises(InputError, match="holds your own data"):
        write_back(store, [finished(store, "Warfarin")], "plain", uri)


def test_one_refusal_writes_nothing(store, uri, query):
    pull(store, uri)
    runs = [finished(store, "pain"), finished(store, "Warfarin")]
    with pytest.raises(InputError, match=r"brandName .* holds your own data"):
        write_back(store, runs, "brandName", uri)
    assert query("MATCH (n:Disease) WHERE n.brandName IS NOT NULL RETURN n") == []


@pytest.mark.parametrize(
    "change",
    [
        "MATCH (n:Drug) DETACH DELETE n",
        # What a reused id looks like: other data, or the same data among other neighbours.
        "MATCH (n:Drug) SET n = {name: 'Heparin'}",
        "MATCH (:Drug)-[r]-() DELETE r",
    ],
)
def test_a_text_never_goes_to_another_node(store, uri, query, change):
    pull(store, uri)
    run = finished(store, "Warfarin")
    query(change)
    with pytest.raises(InputError, match="has changed, or is not in this database"):
        write_back(store, [run], "plain", uri)
    assert texts(query) == {}


def test_the_commands(cli, store, uri, query):
    pulled = cli("pull", "--name", "clinic", "--neo4j", uri, "--label", "Drug", "--json")
    result = json.loads(pulled.stdout)
    assert (result["version"], result["facts"], result["skipped"]) == (1, len(WARFARIN), 2)
    run = finished(store, "Warfarin")
    written = cli("write-back", run, "--property", "plain", "--neo4j", uri, "--json")
    assert json.loads(written.stdout)["run"] == run
    assert texts(query) == {"Warfarin": "The start."}
