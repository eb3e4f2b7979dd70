"""`plaingraph split`, and the history commands on its runs."""

import pytest
from pyoxigraph import RdfFormat, parse

from simplifier.amr.notation import read_penman
from tests.api.test_commands import batch, complaint, records
from tests.graphstore.test_splits import PENMAN, SPLIT, WHOLE, kept, made


@pytest.mark.models
def test_a_batch_and_a_graph_are_split_in_order(cli, tmp_path):
    long, short = "Zeta, which was approved in 1954, prevents clots.", "The nurse washed her hands."
    (tmp_path / "song.amr").write_text(PENMAN)
    rows = batch(tmp_path, {"id": 7, "source": long}, {"source": short, "other": 1})
    first, second, third = records(cli("split", rows, tmp_path / "song.amr", "--json"))
    assert (first["id"], first["source"], "id" in second) == (7, long, False)
    said = {sentence["text"] for sentence in first["sentences"]}
    assert said == {"Zeta was approved in 1954.", "Zeta prevents clots."}
    assert [(s["text"], s["origin"]) for s in second["sentences"]] == [(short, "source")]
    assert records(cli("show", first["run"], "--json")) == [first]
    assert cli("export", third["run"], "--format", "penman").stdout.strip() == PENMAN


def test_the_history_commands_read_a_split_run(cli, store):
    run = kept(store, made(SPLIT, WHOLE))
    assert cli("show", run).stdout == "Ann sang. Ann did not dance. It rained.\n"
    assert "A part lost its negation." in cli("history", run).stdout
    assert "+ Ann sang." in cli("diff", f"{run}.0", run).stdout
    [trace] = records(cli("why", run, 2, "--json"))
    assert (trace["source"], trace["penman"][:14]) == (SPLIT.source, "(d / dance-01\n")

    def exported(name, format):
        return cli("export", name, "--format", format).stdout

    parts = read_penman(exported(run, "penman-parts"), "export")
    assert tuple(part.sentence for part in parts) == SPLIT.pieces
    assert exported(f"{run}.0", "text") == f"{SPLIT.source} It rained.\n"
    assert "| It rained. | *Unchanged* |" in exported(run, "markdown")
    assert '"Ann sang. Ann did not dance. It rained."' in exported(run, "csv")
    triples = parse(exported(run, "prov"), RdfFormat.TURTLE)
    links = {(t.subject.value[-3:], t.object.value[-12:]) for t in triples}
    assert ("2-3", "sentence-0-2") in links
    assert "penman" in complaint(cli("export", run, "--format", "turtle"), 2)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", b'{"source": "One."}\n{"text": "Two."}', "a.jsonl line 2 needs"),
        ("a.amr", b"(a / and\n:op1 (c / cat)\n:op2 (c / dog))", "line 3"),
        ("a.txt", b"One.\n\xff", "line 2 is not UTF-8"),
        ("a.md", b" \n", "no text in a.md"),
        ("a.csv", b"a,b,c", "plaingraph simplify"),
    ],
)
def test_bad_input_gives_one_line(cli, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    assert message in complaint(cli("split", tmp_path / name), 2)
