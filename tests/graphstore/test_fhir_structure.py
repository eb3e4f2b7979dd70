"""References, versions, long records, RDF and bad input."""

import json
from pathlib import Path

import pyoxigraph
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphstore.readers.fhir import is_fhir, read_quads, read_resources
from graphstore.readers.ledger import Ledger
from simplifier.errors import InputError
from simplifier.facts import MAX_TOPIC_FACTS

EXAMPLES = Path(__file__).parents[2] / "examples" / "fhir"
RECORD = (EXAMPLES / "nora_quill.json").read_text("utf-8")
PREFIXES = "@prefix f: <http://hl7.org/fhir/> . @prefix : <https://clinic.example/> . "


def read(*resources, ledger=None):
    places = [(resource, f"{at}.json") for at, resource in enumerate(resources, start=1)]
    return list(read_resources(places, ledger or Ledger()))


def bundle(*resources):
    return {"resourceType": "Bundle", "entry": [{"resource": each} for each in resources]}


def patient(name, id="1"):
    return {"resourceType": "Patient", "id": id, "name": [{"given": name.split()}]}


def order(medicine, status="active", **more):
    return {
        "resourceType": "MedicationRequest",
        "id": "1",
        "status": status,
        "subject": {"reference": "Patient/1"},
        "medicationCodeableConcept": {"text": medicine},
        **more,
    }


def weight(day, value):
    return {
        "resourceType": "Observation",
        "status": "final",
        "subject": {"reference": "Patient/1"},
        "code": {"text": "weight"},
        "effectiveDateTime": day,
        "valueQuantity": {"value": value, "unit": "kg"},
    }


def quads(turtle):
    return list(pyoxigraph.parse(turtle, format=pyoxigraph.RdfFormat.TURTLE))


def test_a_reference_reaches_into_another_file():
    (fact,) = read(order("Digoxin"), patient("Ada12 Lind345"))
    assert (fact.subject, fact.subject_id) == ("Ada Lind", "Patient/1")


def test_two_patients_with_one_id_stay_apart():
    ledger = Ledger()
    first, second = (
        bundle(patient("Ada"), order("Digoxin")),
        bundle(patient("Bo"), order("Insulin")),
    )
    facts = read(first, second, ledger=ledger)
    assert [(f.subject, f.object) for f in facts] == [("Ada", "Digoxin"), ("Bo", "Insulin")]
    assert len(set(ledger.records)) == 2
    with pytest.raises(InputError, match=r"3\.json, /subject: .* two different resources"):
        read(patient("Ada"), patient("Bo"), order("Digoxin"))


def test_only_the_newest_version_is_told():
    ledger = Ledger()
    old = order("Digoxin", "active", meta={"versionId": "9"})
    new = order("Digoxin", "stopped", meta={"versionId": "10"})
    (fact,) = read(bundle(new, old, new), ledger=ledger)
    assert (fact.predicate, fact.qualifiers) == ("has a stopped prescription for", ())
    assert ledger.skipped == {"copies and older versions of a resource": 2}


def test_a_prescription_stopped_after_the_current_one_is_not_called_earlier():
    current = order("Digoxin", authoredOn="2020-01-01")
    later = order("Digoxin", "stopped", id="2", authoredOn="2021-01-01")
    assert [fact.predicate for fact in read(current, later)[:2]] == [
        "has a current prescription for",
        "has a stopped prescription for",
    ]


def test_medicines_with_no_name_are_not_taken_for_one():
    unnamed = [
        order("", id=name, medicationCodeableConcept=None, medicationReference={"reference": name})
        for name in ("Medication/a", "Medication/b")
    ]
    facts = read(*unnamed)
    assert [(fact.object, fact.qualifiers) for fact in facts] == [("an unnamed medicine", ())] * 2
    assert facts[0].id != facts[1].id


def test_the_latest_result_is_found_across_time_zones():
    facts = read(weight("2024-03-02T01:00:00+09:00", 70), weight("2024-03-01T20:00:00-05:00", 71))
    assert [(fact.predicate, fact.object, fact.qualifiers) for fact in facts] == [
        ("had a result of", "71 kg for weight", (("on", "1 March 2024"),)),
        ("had an earlier result of", "70 kg for weight", (("on", "2 March 2024"),)),
    ]


def test_a_long_record_gives_up_only_its_oldest_routine_history():
    ledger = Ledger()
    weights = [weight(f"{1900 + n // 12}-{n % 12 + 1:02}-01", n) for n in range(1200)]
    facts = read(bundle(*weights, order("Digoxin")), ledger=ledger)
    assert len(facts) == MAX_TOPIC_FACTS
    assert [facts[at].object.split()[0] for at in (0, 1, -1)] == ["Digoxin", "1199", "201"]
    assert list(ledger.skipped.values()) == [201]


def test_a_space_may_stand_before_the_time():
    spaced, usual = (read(weight(f"2024-02-06{mark}09:00:00+01:00", 70)) for mark in " T")
    assert list(map(str, spaced)) == list(map(str, usual))


def test_an_unknown_key_does_not_hide_the_words_beside_it():
    concept = {"text": "Digoxin", "remarks": "checked"}
    facts = read(order("unused", medicationCodeableConcept=concept))
    assert any("Digoxin" in str(fact) for fact in facts)


def test_a_resource_about_no_patient_is_described_by_itself():
    medication = {
        "resourceType": "Medication",
        "code": {"text": "Digoxin"},
        "form": {"text": "pill"},
    }
    assert [str(fact) for fact in read(medication)] == ["Digoxin | form | pill"]


@pytest.mark.parametrize(
    ("resource", "message"),
    [
        (bundle({"id": "1"}), "/entry/0/resource: a FHIR resource needs a resourceType"),
        (weight("2024-02-30", 70), "/effectiveDateTime: this is not a real date"),
        (weight("06/02/2024", 70), "/effectiveDateTime: a date must be written as 2024-01-31"),
        (weight("2024", "1,5"), "/valueQuantity/value: this must be a number"),
        (weight("2024", "1e999999"), "/valueQuantity/value: this must be a number"),
        (order("Digoxin", doNotPerform="perhaps"), "/doNotPerform: this must be true or false"),
        (order("Digoxin", dosageInstruction=["daily"]), "/dosageInstruction/0: FHIR has an object"),
    ],
)
def test_bad_input_gives_its_path_and_cause(resource, message):
    with pytest.raises(InputError, match=f"1.json, {message}"):
        read(resource)


def slots(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from slots(item)


@settings(max_examples=40)
@given(
    st.integers(0, 10**6),
    st.sampled_from([None, "", " ", "<p></p>", "-", 0, 1.5, True, [], [[]], {}, {"": 1}, ["a"]]),
)
def test_a_damaged_record_is_read_or_refused_in_words(at, damage):
    record = json.loads(RECORD)
    found = list(slots(record))
    holder, key = found[at % len(found)]
    holder[key] = damage
    try:
        facts = read(record)
    except InputError as error:
        assert str(error).startswith("1.json")
    else:
        assert all(fact.place.startswith("1.json") for fact in facts)


def test_r4_and_r5_rdf_give_the_same_facts():
    r4, r5 = (quads((EXAMPLES / f"prescription_r{n}.ttl").read_text("utf-8")) for n in (4, 5))
    assert is_fhir(r4)
    assert is_fhir(r5)
    (fact,) = read_quads(r4, "a.ttl", Ledger())
    assert str(fact) == (
        "Tom Wren | has a current prescription for | Levothyroxine (dose: 12.5 micrograms, "
        "30 minutes before breakfast, for 2 weeks; then 25 micrograms, once a day)"
    )
    assert fact.place == "a.ttl, MedicationRequest/thyroid"
    assert list(read_quads(r5[::-1], "a.ttl", Ledger())) == [fact]


def test_an_rdf_bundle_with_direct_links_and_a_modifier():
    graph = quads(
        PREFIXES
        + """:b a f:Bundle ; f:entry ( [ f:resource ( :c ) ] [ f:resource :d ] ) .
        :p a f:Patient ; f:name ( [ f:given ( [ f:v "Ada" ] [ f:v "May" ] ) ] ) .
        :c a f:Condition ; f:subject :p ; f:code :gout ;
           f:clinicalStatus [ f:text [ f:v "active" ] ] .
        :d a f:_Procedure ; f:subject :p ; f:code :gout ; f:status [ f:v "completed" ] ;
           f:modifierExtension ( [ f:url [ f:v "https://clinic.example/negation" ] ] ) .
        :gout a f:CodeableConcept ; f:text [ f:v "Gout" ] ."""
    )
    assert [(f.subject, f.predicate) for f in read_quads(graph, "a.ttl", Ledger())] == [
        ("Ada May", "has a record of unclear meaning about"),
        ("Ada May", "has an active diagnosis of"),
    ]


def test_a_graph_that_only_mentions_fhir_is_not_fhir():
    assert not is_fhir(quads(PREFIXES + ':ada a f:Patient ; :name "Ada" .'))


@pytest.mark.parametrize(
    "elements",
    [
        "_:n0 f:part _:n0 .",
        "_:n0 <http://www.w3.org/1999/02/22-rdf-syntax-ns#rest> _:n0 .",
        " ".join(f"_:n{n} f:a _:n{n + 1} ; f:b _:n{n + 1} ." for n in range(60)),
        " ".join(f"_:n{n} f:a _:n{n + 1} ." for n in range(2000)),
    ],
    ids=["cycle", "endless list", "doubling", "deep"],
)
def test_rdf_that_never_ends_is_refused(elements):
    graph = quads(PREFIXES + ":r a f:Basic ; f:nodeRole f:treeRoot ; f:part _:n0 . " + elements)
    with pytest.raises(InputError, match=r"a\.ttl: .*(themselves|deep)"):
        list(read_quads(graph, "a.ttl", Ledger()))
