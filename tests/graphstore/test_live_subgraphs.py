import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.live import from_subgraph, to_subgraph
from simplifier.facts import Fact

py2neo = pytest.importorskip("py2neo")

NAMES = st.sampled_from(["Ana", "Bo", "5 mg", "Iñaki"])


@st.composite
def facts(draw):
    subject, value, is_literal = draw(NAMES), draw(NAMES), draw(st.booleans())
    return Fact.of(
        subject,
        draw(st.sampled_from(["treats", "NEG_TREATS", "must not take", "dose"])),
        value,
        subject_id=subject + draw(st.sampled_from(["", "#2"])),
        negated=draw(st.booleans()),
        modality=draw(st.sampled_from(["", "may"])),
        qualifiers=draw(st.dictionaries(st.sampled_from(["if", "status", "name"]), NAMES)),
        datatype="string" * is_literal,
    )


@given(st.lists(facts(), min_size=1, max_size=8))
def test_facts_come_back_unchanged(sent):
    assert {fact.id for fact in from_subgraph(to_subgraph(sent))} == {fact.id for fact in sent}


def clinic():
    first, second = (py2neo.Node("Patient", name="Ana Roe") for _ in range(2))
    drug = py2neo.Node("Drug", name="Warfarin", brand=["Coumadin", "Jantoven"])
    takes = py2neo.Relationship(first, "TAKES", drug, dose="5 mg")
    return takes | py2neo.Relationship(second, "TAKES", drug, exists=False)


def test_a_users_subgraph_reads_the_same_each_time_and_namesakes_stay_apart():
    found = list(from_subgraph(clinic()))
    assert sorted(map(str, found)) == [
        "Ana Roe | TAKES | Warfarin (dose: 5 mg)",
        "Ana Roe | TAKES | Warfarin (negated)",
        "Ana Roe | is a | patient",
        "Ana Roe | is a | patient",
        "Warfarin | brand | Coumadin",
        "Warfarin | brand | Jantoven",
        "Warfarin | is a | drug",
    ]
    assert len({fact.subject_id for fact in found}) == 3
    assert all(list(from_subgraph(clinic())) == found for _ in range(10))
