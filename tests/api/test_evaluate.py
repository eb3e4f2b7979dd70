"""`plaingraph evaluate`, in this process so that it shares the other tests' models."""

import json

import pytest
from typer.testing import CliRunner

from api.cli import app
from simplifier import InputError, Simplifier
from simplifier.evaluation import acceptability, running

GRAPHS = [
    {"triples": [["Zeta", "dose", "25 mg"], ["Zeta", "DrugBank ID", "DB01"]]},
    {"triples": [["Ann Lee", "birthPlace", "Oslo"]]},
]
SOURCE = "Ann Lee, who was born in Oslo, lives in Peru."
PARTS = "Ann Lee was born in Oslo. Ann Lee lives in Peru."


def written(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def evaluate(folder, rows, *options):
    arguments = [written(folder / "data.jsonl", rows), "--out", folder / "out", "--json", *options]
    done = CliRunner().invoke(app, ["evaluate", *map(str, arguments)], catch_exceptions=False)
    records = map(json.loads, done.stdout.splitlines())
    return {r["system"]: {k: v["value"] for k, v in r["figures"].items()} for r in records}


@pytest.mark.models
def test_graphs_give_the_three_tables_and_a_second_run_reuses_the_first(tmp_path, monkeypatch):
    monkeypatch.setattr(acceptability, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(running, "BATCH", 1)
    (cola := tmp_path / "cola").mkdir()
    judgements = [{"sentence": "She left.", "label": 1}, {"sentence": "Left the.", "label": 0}]
    for name in ("train.jsonl", "dev.jsonl"):
        written(cola / name, judgements)
    options = ["--system=templates", "--system=default", "--cola", cola]
    found = evaluate(tmp_path, GRAPHS, *options)

    assert found.keys() == {"templates", "default"}
    assert (found["templates"]["CR"], found["templates"]["Templates"]) == (1, 1)
    default = found["default"]
    assert (default["TR"], default["D"], default["Supported"]) == (0.75, 1, 1)
    assert 0.5 < default["CR"] < 1
    assert 0 < default["GM"] < 1
    table = (tmp_path / "out/table.md").read_text()
    assert "0.75 (0.50 to 1.00)" in table
    assert "Matthews correlation on dev" in table
    assert (tmp_path / "out/plot.png").read_bytes().startswith(b"\x89PNG")

    def refuse(*_):
        raise RuntimeError("narrated again")

    monkeypatch.setattr(Simplifier, "simplify", refuse)
    assert evaluate(tmp_path, GRAPHS, *options) == found
    with pytest.raises(RuntimeError, match="narrated again"):
        evaluate(tmp_path, GRAPHS, "--system=default", "--seed=1")


@pytest.mark.models
def test_splits_stand_beside_the_file_s_own_outputs(tmp_path):
    row = {
        "source": SOURCE,
        "references": [PARTS],
        "triples": [["Ann_Lee", "birthPlace", "Oslo"], ["Ann_Lee", "residence", "Peru"]],
        "outputs": {"$rival|": "Ann Lee was born in Rome. Ann Lee lives in Peru."},
    }
    found = evaluate(tmp_path, [row], "--system=copy", "--system=default", "--system=$rival|")
    kept = {
        name: [
            round(figures[column], 2) for column in ("Splits", "Entities", "Triples", "Supported")
        ]
        for name, figures in found.items()
    }
    assert kept == {"copy": [1, 1, 1, 1], "default": [2, 1, 1, 1], "$rival|": [2, 0.67, 0.5, 0.5]}
    assert found["default"]["BLEU"] == pytest.approx(100)
    assert found["default"]["SARI"] > found["$rival|"]["SARI"] > found["copy"]["SARI"]
    assert "- Ann Lee was born in Rome." in (tmp_path / "out/table.md").read_text()


@pytest.mark.models
def test_the_texts_are_in_the_file_s_order(tmp_path):
    sources = [f"Ann has {count} cats." for count in (9, 2, 7, 4, 5, 3)]
    evaluate(tmp_path, [{"source": source} for source in sources], "--system=copy", "--judged=0")
    lines = (tmp_path / "out/texts.jsonl").read_text().splitlines()
    assert [json.loads(line)["copy"] for line in lines] == sources


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ([], [], "is empty"),
        ([GRAPHS[0], {"text": "Hi."}], [], "line 2: a row needs"),
        ([GRAPHS[0], {"source": "Hi."}], [], "line 2: either every row"),
        ([{"triples": [["a", "b"]]}], [], "line 1: Triple 1 is not"),
        ([{"triples": []}], [], "line 1: There are no facts"),
        ([{"source": "Hi.", "references": "Hi."}], [], "references must be a list"),
        (
            [{"source": "Hi.", "outputs": {"a": "Hi."}}, {"source": "Ho."}],
            [],
            "line 2: the outputs",
        ),
        ([{"source": "Hi."}], ["--narrator=x"], "apply to graphs"),
        ([{"source": "Hi."}], ["--system=sa"], "no system sa here. Use copy"),
        (GRAPHS, ["--cola=nowhere"], '"train" in its name'),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, rows, options, cause):
    with pytest.raises(InputError, match=cause):
        evaluate(tmp_path, rows, *options)
    assert not (tmp_path / "out").exists()
