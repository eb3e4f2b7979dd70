"""The drawing, as Chromium lays it out. These tests need no model."""

import random
from itertools import combinations
from pathlib import Path

import pytest

from simplifier import Fact
from tests.api.page.browsing import EXAMPLES

SYNTHEA = Path(__file__).parents[4] / "shared/data/graphs/health/synthea_r4_bundle.json"

DRAW = """async ([facts, width]) => {
  const { drawing } = await import("/page/drawing.js");
  const { factGraph } = await import("/page/graphs.js");
  const frame = drawing(new AbortController().signal);
  frame.element.style.width = `${width}px`;
  document.querySelector("main").replaceChildren(frame.element);
  frame.show(factGraph(facts, []));
  const origin = frame.element.querySelector("svg").getBoundingClientRect();
  const all = (selector, within = frame.element) => [...within.querySelectorAll(selector)];
  const box = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [left - origin.x, top - origin.y, right - origin.x, bottom - origin.y];
  };
  const words = (element) => all("text", element).map((text) => text.textContent).join(" ");
  return {
    size: [origin.width, origin.height],
    labels: all(".edge text, .node rect").map(box),
    lines: all(".shaft, .cross").map(box),
    edgeLabels: all(".edge text").map(box),
    boxes: all(".node text").map((text) => [box(text), box(text.parentNode.firstChild)]),
    edges: all(".edge").map((edge) => ({
      id: JSON.parse(edge.dataset.ids)[0],
      label: words(edge),
      object: words(edge.nextSibling),
      crossed: all(".cross", edge).length > 0,
    })),
    roots: all(".node.root").map(words),
  };
}"""


@pytest.fixture
def draw(page):
    page.goto("/")
    page.get_by_label("Your key").wait_for()

    def drawn(facts, width=600):
        ends = [{"subject_id": fact.subject_id, "object_id": fact.object_id} for fact in facts]
        rows = [fact.to_json() | ids for fact, ids in zip(facts, ends, strict=True)]
        return page.evaluate(DRAW, [rows, width])

    return drawn


def overlap(a, b):
    return min(a[2], b[2]) - max(a[0], b[0]) > 1 and min(a[3], b[3]) - max(a[1], b[1]) > 1


def inside(a, b):
    return a[0] >= b[0] - 1 and a[1] >= b[1] - 1 and a[2] <= b[2] + 1 and a[3] <= b[3] + 1


def unspaced(text):
    return "".join(text.split())


def assert_legible(picture, facts):
    assert [pair for pair in combinations(picture["labels"], 2) if overlap(*pair)] == []
    assert all(inside(label, [0, 0, *picture["size"]]) for label in picture["labels"])
    assert all(inside(text, box) for text, box in picture["boxes"])
    lines = [[left, top - 1, right, bottom + 1] for left, top, right, bottom in picture["lines"]]
    assert not any(overlap(line, label) for line in lines for label in picture["edgeLabels"])
    edges = {edge["id"]: edge for edge in picture["edges"]}
    assert len(picture["edges"]) == len(edges) == len(facts)
    for fact in facts:
        edge = edges[fact.id]
        assert edge["crossed"] == fact.negated
        assert unspaced(edge["object"]).startswith(unspaced(fact.object))
        for part in (fact.predicate, *(f"{name}: {value}" for name, value in fact.qualifiers)):
            assert unspaced(part) in unspaced(edge["label"])


@pytest.mark.parametrize(
    "paths",
    [
        [EXAMPLES / name for name in ("warfarin.csv", "lease.json", "fhir/nora_quill.json")],
        [SYNTHEA],
    ],
    ids=["examples", "a large record"],
)
def test_real_graphs_are_whole_and_legible_at_any_width(draw, store, paths):
    if paths == [SYNTHEA] and not SYNTHEA.exists():
        pytest.skip("the reference data ../shared is not beside this checkout")
    topics = store.load(*paths)
    assert len(topics) == len(paths)
    for topic in topics:
        facts = list(topic.sources.values())
        for width in (300, 600):
            assert_legible(draw(facts, width), facts)


def test_cycles_chains_and_long_words_are_legible(draw):
    chance = random.Random(6)
    words = ["a", "dose", "Warfarin", "25 µg", "W" * 70, "血圧測定", "of the tenant's deposit"]

    def label(most):
        return " ".join(chance.choices(words, k=chance.randint(1, most)))

    names = [f"{number} {label(4)}" for number in range(60)]
    pairs = [(names[at], names[at + 1]) for at in range(40)] + [(names[0], names[0])]
    pairs += [chance.sample(names, 2) for _ in range(80)]
    facts = [
        Fact.of(
            subject,
            f"link {label(3)}",
            target,
            negated=chance.random() < 0.3,
            qualifiers={"unless": label(6)} if chance.random() < 0.4 else {},
        )
        for subject, target in pairs
    ]
    for width in (300, 450, 600):
        assert_legible(draw(facts, width), facts)


def test_an_edge_says_its_negation_and_modality_once(draw):
    cases = [
        ("treats", {"negated": True}, "NOT treats"),
        ("pay", {"modality": "may"}, "MAY pay"),
        ("sublet", {"negated": True, "modality": "must"}, "MUST NOT sublet"),
        ("must pay", {"negated": True}, "must NOT pay"),
        ("must not be given", {}, "must not be given"),
        ("cannot_enter", {}, "cannot_enter"),
        ("does not have", {}, "does not have"),
        ("ex:mustNotPay", {}, "ex:mustNotPay"),
        ("SHOULDN'T_DRIVE", {}, "SHOULDN'T_DRIVE"),
        ("neg_treats", {}, "NOT treats"),
        ("notifies", {"negated": True}, "NOT notifies"),
        ("mayor of", {"modality": "may"}, "MAY mayor of"),
        ("helps those not insured", {"negated": True}, "NOT helps those not insured"),
    ]
    facts = [Fact.of("A", predicate, "B", **stance) for predicate, stance, _ in cases]
    assert [edge["label"] for edge in draw(facts)["edges"]] == [label for *_, label in cases]


def test_entities_that_share_a_label_stay_apart(draw):
    facts = [
        Fact.of("obesity", "presents", "fatigue", subject_id="disease:1"),
        Fact.of("obesity", "is a", "symptom", subject_id="symptom:1"),
    ]
    assert draw(facts)["roots"] == ["obesity", "obesity"]
