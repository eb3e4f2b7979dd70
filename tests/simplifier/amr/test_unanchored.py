"""The realiser for graphs without anchors. The graphs and sentences are model-written."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simplifier.amr.graph import Part
from simplifier.amr.notation import read_penman, unquoted
from simplifier.amr.unanchored import GraphRealiser

NEGATION = re.compile(r"\b(not|no|never|cannot)\b", re.I)
PAY = "(p / pay-01 {} :ARG0 (t / tenant) :ARG1 (r / rent))"
TAKE = "(t / take-01 :ARG0 (y / you) :ARG1 (a / aspirin {}) {})"


def worded(amr):
    whole = Part(amr.top, tuple(range(len(amr.edges))))
    (result,) = GraphRealiser().realise([(amr, [whole])])
    return result and result[0]


def said(text, sentence=""):
    return worded(replace(read_penman(text, "test")[0], sentence=sentence))


@pytest.mark.parametrize(
    ("modal", "outer", "inner", "words"),
    [
        ("possible-01", False, False, "The tenant can pay"),
        ("possible-01", True, False, "The tenant cannot pay"),
        ("possible-01", False, True, "It is possible that the tenant does not pay"),
        ("possible-01", True, True, "It is not possible that the tenant does not pay"),
        ("obligate-01", False, False, "The tenant must pay"),
        ("obligate-01", True, False, "The tenant does not have to pay"),
        ("obligate-01", False, True, "The tenant must not pay"),
        ("permit-01", False, False, "The tenant may pay"),
        ("permit-01", True, False, "The tenant is not allowed to pay"),
        ("permit-01", False, True, "The tenant is allowed not to pay"),
        ("recommend-01", False, True, "The tenant should not pay"),
        ("likely-01", True, False, "The tenant is not likely to pay"),
    ],
)
def test_each_negation_keeps_its_scope_under_a_modal(modal, outer, inner, words):
    event = PAY.format(":polarity -" * inner)
    assert said(f"(m / {modal} {':polarity -' * outer} :ARG1 {event})") == f"{words} the rent."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "(a / and :op1 (s / stop-01 :mode imperative :ARG0 (y / you) :ARG1 (t / take-01 :ARG0 y"
            " :ARG1 (d / drug))) :op2 (c / call-02 :mode imperative :ARG0 y :ARG1 (d2 / doctor"
            " :poss y)) :condition (d3 / develop-01 :ARG0 y :ARG1 (r / rash)))",
            "If you develop the rash, stop taking the drug and call your doctor.",
        ),
        (
            "(d / deny-01 :ARG0 (h / he) :ARG1 (l / leave-11 :ARG0 h :ARG1 (s / scene)))",
            "He denies that he leaves the scene.",
        ),
        (
            "(p / permit-01 :polarity - :ARG1 (o / or :op1 (c / copy-01 :ARG0 (l / licensee)"
            " :ARG1 (s / software)) :op2 (s2 / sell-01 :ARG0 l :ARG1 s)))",
            "The licensee is not allowed to copy the software or sell the software.",
        ),
        (
            '(a / approve-01 :ARG1 (d / drug :wiki "W" :name (n / name :op1 "Iñaki" :op2 "XR"))'
            " :time (d2 / date-entity :year 1954 :month 6 :day 8))",
            "On 8 June 1954, Iñaki XR was approved.",
        ),
        (
            "(e / expire-01 :ARG1 (l / lease) :time (d / date-entity :year 2999))",
            "In 2999, the lease expires.",
        ),
        (
            TAKE.format(
                ":quant (m / mass-quantity :quant (a2 / at-most :op1 0.250)"
                " :unit (m2 / microgram))",
                ":frequency (r / rate-entity-91 :ARG1 2 :ARG2 (q / temporal-quantity :quant 1"
                " :unit (d / day))) :duration (q2 / temporal-quantity :quant 3 :unit (w / week))",
            ),
            "You take at most 0.250 micrograms of aspirin for 3 weeks twice a day.",
        ),
        (
            TAKE.format("", ":frequency (q / temporal-quantity :quant 8 :unit (h / hour))"),
            "You take the aspirin every 8 hours.",
        ),
        (
            "(r / recommend-01 :ARG1 (d / drive-01 :polarity - :ARG0 (p / patient"
            " :ARG0-of (h / have-03 :ARG1 (d2 / disease :mod (k / kidney))))))",
            "The patient who has the kidney disease should not drive.",
        ),
        (
            PAY.format(
                ":ARG1-of (c / cause-01 :ARG0 (o / own-01 :polarity - :ARG0 t :ARG1 (h / house)))"
            ),
            "Because the tenant does not own the house, the tenant pays the rent.",
        ),
        (
            "(h / have-degree-91 :ARG1 (d / dose) :ARG2 (h2 / high-02 :ARG1 d) :ARG3 (m / more)"
            " :ARG4 (l / limit))",
            "The dose is higher than the limit.",
        ),
        ("(i / imperative :domain (r / rest))", "The rest is imperative."),
    ],
)
def test_a_graph_alone_is_worded(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (
            "(h / hire-01 :ARG0 (c / clinic) :ARG1 (n / nurse :quant 2))",
            "A clinic will hire two nurses.",
        ),
        ("(p / prevent-01 :ARG0 (w / warfarin) :ARG1 (c / clot))", "Warfarin prevented clots."),
        ("(v / vote-01 :ARG0 (w / we) :ARG1 (b / bill))", "We have voted on the bill."),
        ("(o / obligate-01 :ARG2 (l / leave-11 :ARG0 (s / she)))", "She had to leave."),
        (
            "(p / possible-01 :ARG1 (r / rain-01 :ARG0 (i / it) :time (d / date-entity :month 5)))",
            "In May, it might rain.",
        ),
    ],
)
def test_the_graph_s_sentence_lends_tense_number_and_small_words(text, sentence):
    assert said(text, sentence) == sentence
    assert said(text) != sentence


@pytest.mark.parametrize(
    "text",
    [
        PAY.format(":unheard-of 3"),
        PAY.format(":ARG5 (c / cat)"),
        PAY.format(":polarity (a / amr-unknown)"),
        PAY.format(":time z9"),
        PAY.format(":time (d / date-entity :month 13)"),
        PAY.format(":time (d / date-entity :year 2020 :quarter 3)"),
        PAY.format(":polarity - :mod (a / also)"),
        TAKE.format(":quant (m / more-than :polarity - :op1 2)", ""),
        TAKE.format(":quant (m / mass-quantity :quant 5)", ""),
        f"(a / and :polarity - :op1 {PAY.format('')} :op2 (l / leave-11 :ARG0 t))",
        f"(m / possible-01 :ARG1 (o / obligate-01 :ARG2 {PAY.format('')}))",
        "(p / pay-01 :polarity - :ARG0 (t / tenant :mod (a / all)))",
        "(p / pay-01 :ARG0 (a / and :op1 (h / he) :op2 (o / or :op1 (s / she) :op2 (i / i))))",
        "(c / cat)",
        "(s / sleep-01 :ARG0 (p / person :ARG0-of (h / have-org-role-91 :ARG2 p)))",
        "".join(f"(s{n} / say-01 :ARG0 (h{n} / he) :ARG1 " for n in range(140)) + "1" + ")" * 140,
    ],
    ids=lambda text: text[:60],
)
def test_what_cannot_be_said_in_full_is_not_said(text):
    assert said(text) is None


def test_parts_are_worded_apart_and_fail_together():
    (amr,) = read_penman(
        "(c / cat :ARG0-of (s / sleep-01) :ARG1-of (f / feed-01 :ARG0 (i / i)))", ""
    )
    sleeps, fed, bare = Part("s", (0,)), Part("f", (1, 2)), Part("c", ())
    results = GraphRealiser().realise([(amr, [sleeps, fed]), (amr, [sleeps, bare])])
    assert results == [["The cat sleeps.", "I feed the cat."], None]


def test_a_later_part_refers_back_and_does_not_repeat_but():
    (amr,) = read_penman(
        "# ::snt But I bought a cat and fed it.\n(c / contrast-01 :ARG2 (a / and :op1 (b / buy-01"
        " :ARG0 (i / i) :ARG1 (c2 / cat)) :op2 (f / feed-01 :ARG0 i :ARG1 c2)))",
        "test",
    )
    parts = [Part("c", (0, 1, 2, 3)), Part("c", (0, 4, 5, 6))]
    assert GraphRealiser().realise([(amr, parts)]) == [["But I bought a cat.", "I fed the cat."]]


def assert_nothing_is_lost(amr, text):
    assert sum(edge.role == ":polarity" for edge in amr.edges) <= len(NEGATION.findall(text))
    for edge in amr.edges:
        worded_otherwise = edge.role in (":polarity", ":wiki", ":mode", ":month")
        if edge.constant and not worded_otherwise and not re.fullmatch(r'"?-?\d"?', edge.target):
            assert unquoted(edge.target) in text
    if any(edge.role == ":condition" for edge in amr.edges):
        assert re.search(r"\b(if|in the case of)\b", text, re.I)


@pytest.mark.parametrize("name", ["little_prince", "bio", "legal_civil_code"])
def test_gold_graphs_lose_no_name_number_negation_or_condition(name, shared_rows):
    rows = [r for r in shared_rows(f"data/amr/gold_{name}.jsonl.gz") if r.get("split") != "test"]
    graphs = [read_penman(row["penman"], name)[0] for row in rows[:700]]
    results = [(amr, text) for amr in graphs if (text := worded(amr))]
    assert len(results) >= 5
    for amr, text in results:
        assert_nothing_is_lost(amr, text)


@st.composite
def graphs(draw):
    """Mostly sound clauses, with stray concepts, roles and references among them."""
    count = 0
    events = "pay-01 say-01 want-01 possible-01 obligate-01 cause-01 contrast-01 and or".split()
    things = "tenant drug he date-entity mass-quantity name before have-degree-91 all".split()
    roles = ":ARG1 :ARG2 :ARG1-of :ARG0-of :op1 :op2 :time :condition :mod :quant :name".split()
    roles += ":domain :purpose :poss :frequency :manner :degree :year :unit".split()

    def node(concepts, depth):
        nonlocal count
        count += 1
        variable, concept = f"v{count}", draw(st.sampled_from(concepts))
        edges = [":polarity -"] * (draw(st.integers(0, 4)) == 4)
        if concept in events[:3]:
            edges.append(f":ARG0 {node(things[:3], 0)}")
        for role in draw(st.lists(st.sampled_from(roles), max_size=min(depth, 2))):
            kind = draw(st.integers(0, 5))
            atoms = st.sampled_from([f"{count}75", "v1", "v2", '""', "-"])
            target = node((events, things)[kind % 2], depth - 1) if kind < 4 else draw(atoms)
            edges.append(f"{role} {target}")
        return f"({variable} / {concept} {' '.join(edges)})"

    return read_penman(node(events[:3] * 3 + events, 3), "test")[0]


@settings(max_examples=500)
@given(graphs())
def test_any_graph_is_worded_in_full_or_not_at_all(amr):
    if text := worded(amr):
        assert_nothing_is_lost(amr, text)
