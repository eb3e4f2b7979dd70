"""Reviews of real runs. The checker and the scorers are real, and the narrator is a script."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest

from graphstore.accounts import account
from graphstore.writers.exports import write_export
from simplifier.errors import ConflictError, InputError, NotFoundError, RefusedError
from simplifier.facts import Fact
from simplifier.operations import Delete
from simplifier.review import Action
from simplifier.review.records import Restore
from tests.histories import facts, like, reviewed, simplified

pytestmark = pytest.mark.models

DRUG = facts(
    "Zeta|treats|hypertension",
    "Zeta|treats|acne",
    "Zeta|treats|pyrexia",
    "pyrexia|lay term|fever",
    "Zeta|dose|5 mg once a day",
    "Zeta|DrugBank ID|DB01",
)
HYPERTENSION, ACNE, PYREXIA, FEVER, DOSE, CODE = DRUG
POLICY = facts(
    "Policy|covers|water damage",
    "water damage|except when|caused by floods",
    "Policy|covers|theft",
    "Policy|issued by|Acme",
    "Acme|based in|Leeds",
)


def left_out(result):
    return {omission.fact.object: omission.reason for omission in result.omitted}


def test_a_fact_is_reached_inside_a_list_and_nothing_old_changes(store):
    run = simplified(store, DRUG)
    assert "treats hypertension (high blood pressure), acne and pyrexia (fever)." in run.text
    before = [store.snapshot(step.snapshot) for step in store.history(run.run)]
    shorter = reviewed(store, run.snapshot, "delete", ACNE)
    assert "treats hypertension (high blood pressure) and pyrexia (fever)." in shorter.text
    assert left_out(shorter) == {"acne": "a reviewer deleted it", "DB01": "an identifier"}
    assert shorter.scores != run.scores
    assert reviewed(store, shorter.snapshot, "restore", ACNE).text == run.text
    plain = reviewed(store, shorter.snapshot, "reword", HYPERTENSION, object="high blood pressure")
    assert "treats high blood pressure and pyrexia (fever)." in plain.text
    assert set(left_out(reviewed(store, plain.snapshot, "delete", PYREXIA))) == {
        *("acne", "DB01", "pyrexia", "fever")
    }
    assert "fever" not in reviewed(store, plain.snapshot, "delete", FEVER).text
    assert store.result(run.run) == run
    assert [store.snapshot(each.id) for each in before] == before
    step = store.history(run.run)[len(before)]
    assert (step.operation, step.parent, step.key) == ("delete", run.snapshot, "a key")
    assert step.time and step.text == shorter.text

    [trace] = [t for t in store.why(plain.snapshot) if HYPERTENSION in t.sentence.facts]
    assert "high blood pressure" in [fact.object for _, fact in trace.derived]
    assert len(store.diff(shorter.snapshot, plain.snapshot).added) == 1
    for format in ("text", "markdown", "csv", "json", "triples", "turtle", "prov"):
        write_export(store, plain.snapshot, format, output := BytesIO())
        assert b"high blood pressure" in output.getvalue()
        assert (b"a reviewer deleted it" in output.getvalue()) == (
            format[0] in "mcj" or format == "text"
        )


def test_protected_and_pinned_facts_stay_and_a_refusal_stores_nothing(store):
    run = simplified(store, DRUG)
    pinned = reviewed(store, run.snapshot, "pin", ACNE).snapshot
    later = reviewed(store, pinned, "delete", PYREXIA).snapshot
    steps = store.history(run.run)
    for snapshot, action, fact, words, error, reason in [
        (run.snapshot, "delete", DOSE, {}, ConflictError, "protected"),
        (later, "delete", ACNE, {}, ConflictError, "pinned"),
        (later, "pin", CODE, {}, ConflictError, "Restore it first"),
        (later, "restore", DOSE, {}, ConflictError, "already"),
        (later, "reword", DOSE, {"object": "50 mg once a day"}, InputError, '"50 mg" is not'),
        (later, "pin", POLICY[0], {}, NotFoundError, "no fact"),
    ]:
        with pytest.raises(error, match=reason):
            reviewed(store, snapshot, action, fact, **words)
    assert store.history(run.run) == steps
    spelt = reviewed(store, later, "reword", DOSE, object="5 milligrams once a day")
    assert "5 milligrams" in spelt.text
    with pytest.raises(ConflictError, match="protected"):
        reviewed(store, spelt.snapshot, "delete", DOSE)


def test_the_database_refuses_what_a_faulty_review_would_lose(store):
    run = simplified(store, DRUG)
    original = store.original(run.snapshot, ACNE.id)
    branch = like(original.settings).review(original, Action("delete", ACNE.id))
    opening = branch.changes[0]
    lossy = Restore(opening.facts[1:], opening.undone, (), opening.order[1:])
    steps = store.history(run.run)
    for changes in [(opening, Delete("", ((DOSE.id, "why"),))), (lossy,)]:
        with pytest.raises(RefusedError):
            store.record_review(replace(branch, changes=changes), "a key")
    assert store.history(run.run) == steps


def test_a_fact_and_its_condition_go_and_return_together_in_any_profile(store):
    covered, exception, *_ = POLICY
    first = f"{simplified(store, POLICY, 'paper').run}.0"
    with pytest.raises(ConflictError, match=r"limits .*water damage"):
        reviewed(store, first, "delete", exception)
    without = reviewed(store, first, "delete", covered).snapshot
    without = reviewed(store, without, "delete", exception).snapshot
    assert "floods" in reviewed(store, without, "restore", covered).text


def test_a_summary_gives_up_an_example_and_a_restored_fact_brings_its_condition(store):
    many = facts(*(f"Zeta|binds|protein {n}" for n in range(200)))
    limits = facts(*(f"protein {n}|only if|ion {n} is present" for n in range(100, 200)))
    run = simplified(store, many + limits, "general", "Zeta")
    first = store.result_at(f"{run.run}.0")
    [summary] = [f for f in store.snapshot(first.snapshot).facts if f.sources and not f.qualifiers]
    example = next(fact for fact in many if fact.id == summary.sources[0])
    apart = reviewed(store, first.snapshot, "reword", example, predicate="binds to")
    assert f"Zeta binds to {example.object}" in apart.text
    assert apart.text.count(example.object) == 1 and apart.text.count("100 things, including") == 2
    assert "ion 177" not in run.text
    assert "protein 177, only if ion 177 is present" in (
        reviewed(store, run.snapshot, "restore", many[177]).text
    )


def test_a_review_uses_the_run_s_own_profile_after_its_file_is_gone(store, tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(
        'extends = "health"\n[phrasing]\n"DrugBank ID" = "we file {subject} as {object}"'
    )
    run = simplified(store, DRUG, str(path), max_words=20, protect=("acne",))
    path.unlink()
    longer = reviewed(store, run.snapshot, "restore", CODE)
    assert "We file Zeta as DB01." in longer.text
    assert store.snapshot(longer.snapshot).signature == store.snapshot(run.run).signature
    with pytest.raises(ConflictError, match="you asked to keep it"):
        reviewed(store, longer.snapshot, "delete", ACNE)


def test_reviews_at_once_each_get_a_step(store):
    run = simplified(store, DRUG)
    originals = [(store.original(run.run, fact.id), fact) for fact in DRUG[:4]]
    branches = [like(o.settings).review(o, Action("delete", fact.id)) for o, fact in originals]
    with ThreadPoolExecutor(4) as pool:
        made = list(pool.map(store.record_review, branches, "abcd"))
    steps = store.history(run.run)
    assert [step.step for step in steps] == list(range(len(steps)))
    assert [next(s.key for s in steps if s.snapshot == name) for name in made] == list("abcd")
    assert [store.snapshot(name).sentences for name in made] == [b.sentences for b in branches]


@pytest.mark.parametrize("profile", ["general", "paper"])
def test_any_series_of_reviews_keeps_the_promise(store, profile):
    places = facts("Leeds|located in|Yorkshire", "Yorkshire|located in|England")
    hub = facts(*(f"Zeta|binds|protein {n}" for n in range(150)))
    given = [*DRUG, *POLICY, *places, Fact.of("Zeta", "eases", "acne")]
    rng, done = Random(profile), Counter()
    runs = [simplified(store, given, profile)]
    if profile != "paper":
        runs.append(simplified(store, DRUG + hub, profile, "Zeta", "h"))
    for run in runs:
        tree = [step.snapshot for step in store.history(run.run) if step.accepted]
        for _ in range(12):
            parent = account(store._database, rng.choice([tree[-1], tree[-1], rng.choice(tree)]))
            held = [name for fact in parent.snapshot.facts for name in fact.source_ids]
            action = rng.choice(["pin", "delete", "delete", "restore", "reword"])
            left = [name for name in parent.sources if name not in held]
            fact = parent.sources[rng.choice(left if action == "restore" and left else held)]
            words = {"object": f"the {fact.object}"} if action == "reword" else {}
            original = store.original(parent.snapshot.id, fact.id)
            try:
                branch = like(original.settings).review(original, Action(action, fact.id, **words))
            except InputError:
                continue
            tree.append(store.record_review(branch, "a key"))
            child = account(store._database, tree[-1])
            assert [replace(f, id="") for f in child.snapshot.facts] == [
                replace(f, id="", parts=()) for f in branch.facts
            ]
            stated = {f.id for sentence in child.snapshot.sentences for f in sentence.facts}
            omitted = [omission.fact.id for omission in child.omitted]
            assert sorted([*stated, *omitted]) == sorted(parent.sources)
            now = {name for fact in child.snapshot.facts for name in fact.source_ids}
            assert (fact.id in now) == (action != "delete")
            assert {*parent.protected}.intersection(held) <= now
            assert POLICY[0].id not in now or POLICY[1].id in now or POLICY[1].id not in held
            done[action] += 1
    assert len(done) == 4
