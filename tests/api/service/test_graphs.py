import gzip
import json

import pytest

from graphstore import Store
from graphstore.service import browsing
from tests.api.service.calls import EXAMPLES, every, path_of, refusal, table, upload

SOURCES = [
    *"warfarin.csv conditions.obo interactions.graphml medicines.ttl photo_licence.jsonld".split(),
    *"tenancies.owl webnlg.xml lease.json fhir/nora_quill.json tables/kgx.jsonl".split(),
    "tables/kgx_nodes.tsv tables/kgx_edges.tsv",
    "tables/formulary.csv tables/formulary.toml",
]


@pytest.fixture
def facts_of(database, workspace):
    def read(name):
        pages = browsing.fact_pages(browsing.opened(database.of(workspace), name))
        return {fact.id: fact.place for page in pages for fact in page}

    return read


def test_an_upload_stores_what_an_import_does(client, database, workspace, facts_of):
    for source in SOURCES:
        paths = [EXAMPLES / name for name in source.split()]
        mapping = paths.pop() if paths[-1].suffix == ".toml" else None
        files = [("files", (path.name, path.read_bytes())) for path in paths]
        files += [("mapping", (mapping.name, mapping.read_bytes()))] if mapping else []
        answer = client.post("/v1/graphs", data={"name": "sent"}, files=files)
        expected = Store(database.of(workspace)).import_files(paths, "read", mapping)
        assert answer.status_code == 201, source
        assert answer.json()["facts"] == expected.facts > 0
        assert answer.json()["notes"] == list(expected.notes)
        assert facts_of("sent") == facts_of("read")


def test_only_changed_data_makes_a_version(client):
    rows = table(("a", "likes", "b"))
    sent = [(rows, "a.csv"), (gzip.compress(rows.encode()), "A.CSV.gz"), (rows + "c", "a.csv")]
    assert [upload(client, "g", *each).json()["version"] for each in sent] == [1, 1, 2]
    assert client.get("/v1/graphs/g").json()["version"] == 2


@pytest.mark.parametrize("format, file", [("triples", "g.csv"), ("jsonl", "g.jsonl")])
def test_an_export_can_be_uploaded_again(client, facts_of, format, file):
    upload(client, "first", (EXAMPLES / "fhir/nora_quill.json").read_bytes(), "nora.json")
    exported = client.get("/v1/graphs/first/export", params={"format": format})
    upload(client, "second", exported.content, file).raise_for_status()
    assert facts_of("first").keys() == facts_of("second").keys()


def test_an_export_of_several_pages_is_one_file(client):
    upload(client, "big", table(*((f"drug {n}", "treats", f"ill {n}") for n in range(600))))
    for format, file in [("triples", "g.csv"), ("turtle", "g.ttl")]:
        exported = client.get("/v1/graphs/big/export", params={"format": format})
        assert upload(client, format, exported.content, file).json()["facts"] == 600


def test_any_printable_name_can_be_read_exported_and_erased(client):
    names = ["a/b", "a%2Fb", "a/entities", "../x", 'q"; x=1', "#?&+ é 病", "`}) DELETE n //", " a "]
    for name in names:
        assert upload(client, name).json()["graph"] == name
    assert [each["graph"] for each in every(client, "/v1/graphs", limit=3)] == sorted(names)
    assert [each["graph"] for each in every(client, "/v1/graphs", search="É 病")] == [names[5]]
    for name in names:
        assert client.get(path_of(name)).json()["graph"] == name
        header = client.get(f"{path_of(name)}/export").headers["content-disposition"]
        assert header.endswith(f"UTF-8''{path_of(name).removeprefix('/v1/graphs/')}.csv")
        assert client.delete(path_of(name)).status_code == 204
        assert "plaingraph" not in refusal(client.get(path_of(name)), 404)
    for name in [".", "..", " ", "a\nb", "a\0b", "x" * 301]:
        refusal(upload(client, name), 422)
    assert every(client, "/v1/graphs") == []


def test_entities_are_paged_and_the_best_match_comes_first(client):
    nodes = [("n1", "low blood sugar", ""), ("n2", "sugar pill", ""), ("n3", "glucose", "Sugar")]
    files = {
        "nodes.csv": "\n".join(["id,name,synonyms", *map(",".join, nodes), "n4,salt,"]),
        "edges.csv": table(("n1", "needs", "n2"), ("n3", "is unlike", "n4")),
    }
    client.post("/v1/graphs", data={"name": "g"}, files=[("files", f) for f in files.items()])

    def found(search):
        return [e["id"] for e in every(client, "/v1/graphs/g/entities", search=search, limit=1)]

    assert found("") == ["n1", "n2", "n3", "n4"]
    assert found("SUGAR") == ["n3", "n2", "n1"]
    assert found("N4") == ["n4"] and found(".*") == []
    for cursor in ["x", "é", "WyJhIl0", "WzAsIC01XQ"]:
        assert "cursor" in refusal(client.get(f"/v1/graphs/g/entities?cursor={cursor}"), 422)


def test_a_file_name_leads_nowhere(server, client, tmp_path, facts_of):
    for file in [f"{tmp_path}/out.csv", "../../../out.csv", "..\\..\\out.csv"]:
        upload(client, "g", file=file).raise_for_status()
        assert set(facts_of("g").values()) == {"out.csv line 2", "out.csv line 3"}
    for file in ["..", "a/", "x" * 300 + ".csv"]:
        assert "name" in refusal(upload(client, "g", file=file), 422)
    assert not list(tmp_path.iterdir()) and not list(server.log.parent.rglob("out.csv"))


def test_what_a_file_points_to_is_not_opened(client, tmp_path):
    private = tmp_path / "private.json"
    private.write_text(json.dumps({"@context": {"p": "urn:PRIVATE"}}))
    entity = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{private.as_uri()}">]>'
    rdf = 'xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="urn:e:"'
    described = '<r:Description r:about="urn:a"><e:p>&e;</e:p></r:Description>'
    files = {
        "a.jsonld": json.dumps({"@context": private.as_uri(), "@id": "urn:a", "p": "b"}),
        "a.rdf": f"{entity}<r:RDF {rdf}>{described}</r:RDF>",
        "a.graphml": f'{entity}<graphml><graph><node id="a">&e;</node></graph></graphml>',
    }
    for file, content in files.items():
        assert "PRIVATE" not in refusal(upload(client, "g", content, file), 422)
    # A mapping's [files] only matches the names of what was uploaded.
    mapped = {"files": ("a.csv", "x,y\n1,2"), "mapping": ("m.toml", f'[files."{private}"]')}
    assert "PRIVATE" not in client.post("/v1/graphs", data={"name": "g"}, files=mapped).text


@pytest.mark.parametrize(
    "file, content, cause",
    [
        ("a.exe", b"MZ", "must end in"),
        ("a.csv", b"", "a.csv"),
        ("a.csv", b"subject,predicate,object\na,b,\xff", "line 2 is not UTF-8"),
        ("a.csv.gz", b"not packed", "Cannot read a.csv.gz"),
        ("a.json", b"[" * 100_000, "a.json"),
        ("a.json", b'[["a", "b", "\\ud800"]]', "surrogate"),
        ("a.xlsx", b"PK\x03\x04", "a.xlsx"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_named_and_nothing_is_stored(server, client, file, content, cause):
    detail = refusal(upload(client, "g", content, file), 422)
    assert cause in detail and str(server.scratch) not in detail
    assert every(client, "/v1/graphs") == [] and not list(server.scratch.glob("plaingraph-*"))


def test_a_backup_is_no_graph_and_no_refusal_names_a_flag(client, store, tmp_path):
    upload(client, "g").raise_for_status()
    store.back_up(backup := tmp_path / "b.jsonl.gz")
    assert "is a backup" in refusal(upload(client, "b", backup.read_bytes(), backup.name), 422)
    detail = refusal(upload(client, "odd", "one,two,three,four\n1,2,3,4"), 422)
    assert '"mapping"' in detail and "--" not in detail
