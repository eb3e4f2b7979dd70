import pytest

from benchmarks.smatch_scores import smatch_scores
from simplifier.amr.graph import Unparsed
from simplifier.amr.notation import read_penman
from simplifier.evaluation.sari import corpus_sari


def test_an_output_that_is_the_reference_scores_100():
    reference = "Ann sold the old house. She paid the debt."
    source = "Ann sold the old house and paid the debt."
    assert corpus_sari([source], [reference], [[reference]]).score == 100


@pytest.mark.parametrize(
    ("name", "system", "published"),
    [
        ("websplit_test", None, 19.8),
        ("websplit_test", "gpt4o", 53.1),
        ("wiki_bm", None, 28.2),
        ("wiki_bm", "gpt", 52.7),
        ("bisect_test", "dissim", 34.7),
    ],
)
def test_sari_reproduces_the_published_figures(shared_rows, name, system, published):
    rows = shared_rows(f"data/splitting/{name}.jsonl.gz")
    sources, references = [row["source"] for row in rows], [row["references"] for row in rows]
    outputs = [row["outputs"][system] for row in rows] if system else sources
    assert round(corpus_sari(sources, outputs, references).score, 1) == published


def test_smatch_counts_a_missing_graph_against_recall():
    gold = "(s / sleep-01 :ARG0 (o / owl))"
    parsed = [*read_penman(gold, "graph"), Unparsed("no graph")]
    assert smatch_scores(parsed, [gold, gold])[:2] == (1.0, 0.5)
