"""Approvals, and when an approved text goes stale. The runs are made by hand."""

import pytest

from graphstore.reviews import changes
from simplifier.errors import ConflictError
from simplifier.facts import Fact
from tests.helpers import begin
from tests.histories import facts, finished

ROWS = [
    "Zeta|dose|5 mg",
    "Zeta|treats|pyrexia",
    "Zeta|covers|flu",
    "flu|only if|it is mild",
    "pyrexia|lay term|fever",
    "Yota|treats|pyrexia",
    "Yota|covers|flu",
    "Yota|dose|9 mg",
]


def edited(old, *new):
    return facts(*(row for each in ROWS for row in (new if each == old else [each])))


def approved(store, about="Zeta"):
    store.import_facts(facts(*ROWS), "g")
    [topic] = store.topics("g", about, profile="health")
    return store.approve(finished(store, topic), "a key")


def objects(approval):
    found = approval.changes
    return (
        [fact["object"] for fact in found["removed"]],
        [fact["object"] for fact in found["added"]],
        [(pair["before"]["object"], pair["after"]["object"]) for pair in found["altered"]],
    )


def test_a_text_is_stale_only_while_the_facts_of_its_topic_differ(store):
    first = approved(store)
    assert (first.key, first.version, first.stale) == ("a key", 1, False)
    versions = [
        (edited("Zeta|dose|5 mg", "Zeta|dose|50 mg"), ([], [], [("5 mg", "50 mg")])),
        (edited("Yota|dose|9 mg", "Yota|dose|1 mg"), None),
        (edited("Zeta|dose|5 mg"), (["5 mg"], [], [])),
        (facts(*reversed(ROWS)), None),
        (facts(*ROWS, "Xi|interacts with|Zeta"), ([], ["Zeta"], [])),
        (edited("flu|only if|it is mild"), (["it is mild"], [], [])),
        (edited("pyrexia|lay term|fever", "pyrexia|lay term|heat"), ([], [], [("fever", "heat")])),
        (facts("Yota|dose|9 mg"), (["5 mg", "pyrexia", "flu", "it is mild", "fever"], [], [])),
    ]
    for given, expected in versions:
        latest = store.import_facts(given, "g").version
        [now] = store.approvals("g", stale=expected is not None)
        assert store.approvals(stale=expected is None) == []
        assert (now.latest, now.approved) == (latest, first.approved)
        assert (now.changes and objects(now)) == expected


def test_a_part_that_others_come_to_share_or_leave_is_no_change(store):
    own = facts("Zeta|made by|Acme", "Acme|site|Mill 4", "Mill 4|opened|1990")
    shared = own + facts("Yota|made by|Acme")
    for name, first, second in (("g", own, shared), ("h", shared, own)):
        store.import_facts(first, name)
        store.approve(finished(store, store.topics(name, "Zeta")[0]), "a key")
        store.import_facts(second, name)
    assert [each.stale for each in store.approvals()] == [False, False]
    store.import_facts([*shared[:2], *facts("Mill 4|opened|1991"), shared[3]], "g")
    assert objects(store.approvals("g")[0]) == ([], [], [("1990", "1991")])


def test_a_text_of_a_whole_graph_depends_on_all_of_it(store, monkeypatch):
    approved(store, about=None)
    monkeypatch.setattr(changes, "LISTED", 2)
    monkeypatch.setattr(changes, "_HELD", 3)
    store.import_facts(facts(*ROWS, *(f"Xi|size|{n}" for n in range(5))), "g")
    [now] = store.approvals()
    assert objects(now) == ([], ["0", "1"], [])
    assert now.changes["counts"] == {"added": 5, "removed": 0, "altered": 0}


def test_new_ids_change_nothing_but_a_new_negation_does():
    old = Fact.of("Zeta", "treats", "gout", subject_id="_:b1")
    assert changes.changes([old], [Fact.of("Zeta", "treats", "gout", subject_id="_:b9")]) is None
    [pair] = changes.changes([old], [Fact.of("Zeta", "treats", "gout", negated=True)])["altered"]
    assert (pair["before"]["negated"], pair["after"]["negated"]) == (False, True)


def test_each_key_approves_once_and_only_a_finished_run(store, query, workspace):
    first = approved(store)
    assert store.approve(first.snapshot, "a key") == first
    store.approve(first.run, "another")
    assert [each.key for each in store.approvals()] == ["another", "a key"]
    with pytest.raises(ConflictError, match="not finished"):
        store.approve(f"{begin(store, store.topics('g')[0])}.0", "a key")
    store.erase("g")
    assert query("MATCH (n {workspace: $name}) RETURN n", name=workspace) == []
