"""The arithmetic behind the tables."""

import networkx
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from simplifier.evaluation.acceptability import matthews
from simplifier.evaluation.columns import Column, estimates, ratio
from simplifier.evaluation.examples import Example
from simplifier.evaluation.graphs import COLUMNS as GRAPH_COLUMNS
from simplifier.evaluation.judge import premise_of
from simplifier.evaluation.splits import COLUMNS as SPLIT_COLUMNS
from simplifier.evaluation.splits import overlaps
from simplifier.evaluation.syntax import named_in, tree_size
from simplifier.facts import Fact


def test_an_interval_is_about_two_standard_errors_wide_on_each_side():
    rows = [{"rows": 1, "heads": at % 2} for at in range(400)]
    columns = [Column("share", "", ratio("heads")), Column("absent", "", ratio("tails"))]
    [(name, found)] = estimates(rows, columns).items()
    assert (name, found.value) == ("share", 0.5)
    assert (found.low, found.high) == pytest.approx((0.451, 0.549), abs=0.006)


def test_the_geometric_mean_gives_the_paper_s_figure_for_zero_last():
    row = {"rows": 1, "word ratio": 0.64, "syllable ratio": 0.61, "fluency": 0.61, "salience": 0.9}
    assert round(estimates([row], GRAPH_COLUMNS)["GM"].value, 2) == 0.53


def test_bleu_from_summed_rows_is_corpus_bleu():
    texts = ["The nurse washed the cups. She left.", "Tom sold the land in June."]
    references = [["The nurse washed the cups and left.", "Tom sold his land in June."]] * 2
    rows = [overlaps(Example(source="x", references=references[0]), text) for text in texts]
    expected = sacrebleu.corpus_bleu(texts, list(zip(*references, strict=True))).score
    assert 0 < estimates(rows, SPLIT_COLUMNS)["BLEU"].value == pytest.approx(expected)


@given(st.lists(st.integers(0, 30), min_size=1, max_size=30))
def test_a_tree_s_height_and_diameter(choices):
    heads = {node: choice % (node + 1) - 1 for node, choice in enumerate(choices)}
    tree = networkx.Graph(heads.items())
    assert tree_size(heads) == (networkx.eccentricity(tree, -1), networkx.diameter(tree))


def test_matthews_correlation():
    labels = [True] * 8 + [False] * 4
    guesses = [True] * 6 + [False] * 2 + [True] + [False] * 3
    assert matthews(guesses, labels) == pytest.approx(0.478, abs=0.001)
    assert (matthews(labels, labels), matthews([True] * 12, labels)) == (1, 0)


def test_an_entity_is_found_by_whole_words():
    assert (
        named_in(frozenset({"united states", "ann", "oslo"}), "Anna left the United States.") == 1
    )


def test_a_figure_is_found_beside_its_unit():
    assert named_in(frozenset({"3 8", "42"}), "The beam is 3.8m, and the mast 420m.") == 1


def test_the_judge_s_premise_keeps_negation_modality_and_conditions():
    facts = [
        Fact.of("Zeta", "NEG_TREATS", "gout"),
        Fact.of("Tenant", "pay", "rent", modality="must", qualifiers={"unless": "it floods"}),
    ]
    whole = "Zeta: not treats gout. Tenant: must pay rent (unless: it floods)."
    assert premise_of(facts, "Gout and rent.") == premise_of(facts, "Nothing named.") == whole


def test_the_judge_gets_the_facts_and_glossary_entries_that_a_sentence_uses():
    facts = [Fact.of("Zeta", "treats", name) for name in ("gout", "hypertension")]
    facts.append(Fact.of("Zeta", "causes", "acne"))
    said = "Zeta treats gout and hypertension ({})."
    assert premise_of(facts, said.format("high blood pressure")) == (
        "Zeta: treats gout and hypertension. hypertension means high blood pressure."
    )
    assert "means" not in premise_of(facts, said.format("low blood pressure"))
