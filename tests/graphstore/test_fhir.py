"""What a patient is told from each kind of resource."""

import json
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphstore.readers import read_files
from graphstore.readers.fhir import read_resources
from graphstore.readers.ledger import Ledger
from simplifier.wording.templates import template

EXAMPLES = Path(__file__).parents[2] / "examples" / "fhir"
HEALTH = Path(__file__).parents[3] / "shared" / "data" / "graphs" / "health"
ADA = {"reference": "Patient/ada", "display": "Ada"}
DAILY = {"frequency": 1, "period": 1, "periodUnit": "d"}


def named(text):
    return {"text": text}


def coded(code):
    return {"coding": [{"system": "http://terminology.hl7.org/CodeSystem/x", "code": code}]}


def amount(value, unit, **more):
    return {"value": value, "unit": unit, **more}


def told(kind, **elements):
    resource = {"resourceType": kind, "subject": ADA, **elements}
    facts = read_resources([(resource, "one.json")], Ledger())
    return [template(fact) for fact in facts if "record details" not in fact.predicate]


def prescribed(**elements):
    usual = {"status": "active", "intent": "order", "medicationCodeableConcept": named("Digoxin")}
    (sentence,) = told("MedicationRequest", **usual | elements)
    return sentence


def shared(name):
    if not (HEALTH / name).exists():
        pytest.skip(f"the reference data {name} is not beside this checkout")
    ledger = Ledger()
    return list(read_files([HEALTH / name], ledger)), ledger


def test_the_example_record_leads_with_what_is_vital():
    ledger = Ledger()
    facts = list(read_files([EXAMPLES / "nora_quill.json"], ledger))
    assert [template(fact).removeprefix("Nora Quill ") for fact in facts[:5]] == [
        "has an active allergy to penicillin "
        "(reaction: hives and wheezing, severe; risk of serious harm: high).",
        "must not be given Ibuprofen (reason: risk of bleeding).",
        "has a current prescription for Warfarin 5 mg tablet "
        "(dose: 2.5 mg by mouth, once a day, in the evening; reason: Atrial fibrillation).",
        "has a current prescription for Paracetamol 500 mg tablet. Dose: 1 to 2 tablets, "
        "every 4 to 6 hours, as needed for pain. Limit: at most 8 tablets in 24 hours.",
        "has an active diagnosis of Atrial fibrillation, since November 2021.",
    ]
    assert [(fact.predicate, fact.object) for fact in facts[-2:]] == [
        ("had an earlier result of", "2.4 for INR"),
        ("had an earlier, stopped prescription for", "Warfarin 5 mg tablet"),
    ]
    assert facts[0].place == "nora_quill.json, /entry/3/resource"
    assert ledger.records == ["Patient/nora"]
    assert ledger.skipped["billing resources (Claim)"] == 1
    assert ledger.aliases["penicillin"] == {"91936005"}


@pytest.mark.parametrize(
    ("name", "status", "verification", "expected"),
    [
        ("Peanut allergy", "active", "confirmed", "has an active allergy to Peanut"),
        ("Allergy to wheat", "inactive", "confirmed", "has an inactive allergy to wheat"),
        ("Lactose intolerance", "active", "", "has an active intolerance to Lactose"),
        ("Egg", "", "", "has a recorded allergy to Egg"),
        ("Egg", "active", "unconfirmed", "has an active but unconfirmed allergy to Egg"),
        ("Egg", "active", "refuted", "does not have an allergy to Egg (status: ruled out)"),
        ("Egg", "active", "entered-in-error", "has an allergy entered in error for Egg"),
        ("Seasonal allergy", "active", "", "has an active allergy recorded as Seasonal allergy"),
        ("No Known Drug Allergies", "active", "", "has no known drug allergies"),
        ("NKDA", "active", "", "has a record worded as “NKDA”"),
        (
            "No known allergy",
            "inactive",
            "refuted",
            "has a record worded as “No known allergy” (status: inactive, refuted)",
        ),
    ],
)
def test_an_allergy_keeps_its_status_and_its_denial(name, status, verification, expected):
    states = {"clinicalStatus": coded(status), "verificationStatus": coded(verification)}
    assert told("AllergyIntolerance", code=named(name), **states) == [f"Ada {expected}."]


def test_a_denial_is_known_by_its_code_or_its_extension():
    bare = {"coding": [{"system": "http://snomed.info/sct", "code": "409137002"}]}
    assert told("AllergyIntolerance", code=bare) == ["Ada has no known drug allergy."]
    parts = [
        {"url": "substance", "valueCodeableConcept": named("soy")},
        {"url": "exposureRisk", "valueCodeableConcept": coded("no-known-reaction-risk")},
    ]
    risk = {"url": "http://hl7.org/allergyintolerance-substanceExposureRisk", "extension": parts}
    assert told("AllergyIntolerance", extension=[risk]) == [
        "Ada has no known risk of a reaction to soy."
    ]


@pytest.mark.parametrize(
    ("elements", "expected"),
    [
        ({"clinicalStatus": coded("remission")}, "is in remission from Gout"),
        ({"clinicalStatus": coded("resolved")}, "has a history of Gout (status: resolved)"),
        ({"abatementDateTime": "2020"}, "has a history of Gout (status: ended or in remission)"),
        ({"verificationStatus": coded("differential")}, "has a differential diagnosis of Gout"),
        (
            {"clinicalStatus": coded("active"), "verificationStatus": coded("refuted")},
            "does not have a diagnosis of Gout (status: ruled out)",
        ),
    ],
)
def test_a_condition_keeps_its_status(elements, expected):
    assert told("Condition", code=named("Gout (disorder)"), **elements) == [f"Ada {expected}."]


@pytest.mark.parametrize(
    ("elements", "expected"),
    [
        ({"status": "on-hold"}, "has a paused prescription for Digoxin"),
        ({"status": "cancelled"}, "has a cancelled prescription for Digoxin"),
        ({"status": "unknown"}, "has a recorded prescription for Digoxin (status: unknown)"),
        ({"status": "entered-in-error"}, "has a prescription entered in error for Digoxin"),
        ({"intent": "proposal"}, "has a current proposal for Digoxin"),
        ({"doNotPerform": True}, "must not be given Digoxin"),
        (
            {"doNotPerform": True, "status": "stopped"},
            "has a stopped order not to be treated with Digoxin",
        ),
    ],
)
def test_only_an_active_order_is_a_current_prescription(elements, expected):
    assert prescribed(**elements) == f"Ada {expected}."


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ({"timing": {"repeat": DAILY | {"frequencyMax": 3}}}, "directions: 1 to 3 times a day"),
        (
            {"timing": {"repeat": {"frequency": 3, "period": 2, "periodUnit": "wk", "count": 6}}},
            "directions: 3 times every 2 weeks, 6 times in all",
        ),
        (
            {"timing": {"repeat": {"dayOfWeek": ["mon", "thu"], "timeOfDay": ["08:30:00"]}}},
            "directions: on Monday and Thursday, at 08:30",
        ),
        ({"timing": {"repeat": {"when": ["CV"], "offset": 60}}}, "60 minutes after dinner"),
        ({"timing": {"code": coded("BID")}, "asNeededBoolean": False}, "(directions: twice a day)"),
        ({"doseAndRate": [{"doseQuantity": amount(0.0625, "mg")}]}, "(dose: 0.0625 mg)"),
        ({"doseAndRate": [{"doseQuantity": amount(100.0, "[iU]")}]}, "100 international units"),
        ({"doseAndRate": [{"doseRange": {"high": amount(2, "mg")}}]}, "dose: at most 2 mg"),
        (
            {"doseAndRate": [{"doseRange": {"low": amount(500, "mg"), "high": amount(1, "g")}}]},
            "dose: 500 mg to 1 g",
        ),
        (
            {
                "doseAndRate": [
                    {"rateRatio": {"numerator": amount(50, "mL"), "denominator": amount(1, "h")}}
                ]
            },
            "at a rate of 50 mL per hour",
        ),
        ({"maxDosePerLifetime": amount(550, "mg/m2")}, "limit: at most 550 mg/m2 in a lifetime"),
        ({"text": "Hold if pulse <60 or >120"}, "instructions: Hold if pulse <60 or >120"),
        (
            {"text": "daily", "timing": {"repeat": DAILY | {"frequency": 2}}},
            "(directions: twice a day; instructions: daily)",
        ),
        (
            {"text": "Take with milk", "patientInstruction": "Do not take with milk"},
            "Do not take with milk. Take with milk",
        ),
    ],
)
def test_every_part_of_a_dosage_is_told(step, expected):
    assert expected in prescribed(dosageInstruction=[step])


@given(st.decimals(min_value=Decimal("0.000000001"), max_value=10**7, places=9), st.booleans())
def test_a_dose_is_never_altered(value, as_float):
    given_value = float(value) if as_float else value
    step = {"doseAndRate": [{"doseQuantity": amount(given_value, "mg")}]}
    figure = prescribed(dosageInstruction=[step]).partition("dose: ")[2].removesuffix(" mg).")
    assert Decimal(figure) == Decimal(str(given_value))
    assert figure.replace(".", "", 1).isdigit()


def test_a_modifier_that_is_not_understood_silences_the_dose():
    modifier = [{"url": "http://clinic.example/anti-prescription", "valueBoolean": True}]
    step = {"modifierExtension": modifier, "doseAndRate": [{"doseQuantity": amount(5, "mg")}]}
    medication = {"resourceType": "Medication", "id": "m", "code": named("Digoxin")}
    for sentence in (
        prescribed(dosageInstruction=[step]),
        prescribed(
            medicationCodeableConcept=None,
            medicationReference={"reference": "#m"},
            contained=[medication | {"modifierExtension": modifier}],
        ),
    ):
        assert sentence.startswith("Ada has a record of unclear meaning about Digoxin")
        assert "anti prescription" in sentence
        assert "5 mg" not in sentence


@pytest.mark.parametrize(
    ("kind", "elements", "expected"),
    [
        ("MedicationStatement", {"status": "active"}, "currently takes X"),
        ("MedicationStatement", {"status": "not-taken"}, "does not take X"),
        (
            "MedicationStatement",
            {"status": "recorded", "adherence": {"code": coded("not-taking")}},
            "does not take X",
        ),
        ("MedicationAdministration", {"status": "not-done"}, "was not given X"),
        (
            "MedicationAdministration",
            {"status": "completed", "dosage": {"dose": amount(5, "mg"), "route": named("IV")}},
            "was given X (dose: 5 mg into a vein)",
        ),
        ("Procedure", {"status": "not-done"}, "did not have X"),
        ("Procedure", {"status": "stopped"}, "has a procedure on record for X (status: stopped)"),
        ("Immunization", {"status": "completed", "notGiven": True}, "was not vaccinated with X"),
        ("ServiceRequest", {"status": "revoked", "intent": "order"}, "has a cancelled order for X"),
        (
            "RiskAssessment",
            {"status": "final", "mitigation": "Rest"},
            "has a risk assessment on record for X (mitigation: Rest; status: final)",
        ),
    ],
)
def test_what_was_not_done_is_not_told_as_done(kind, elements, expected):
    name = {"Med": "medicationCodeableConcept", "Imm": "vaccineCode"}.get(kind[:3], "code")
    assert told(kind, **{name: named("X")}, **elements) == [f"Ada {expected}."]


@pytest.mark.parametrize(
    ("elements", "expected"),
    [
        ({"valueQuantity": amount(0, "mg/L")}, "had a result of 0 mg/L for Lead"),
        ({"valueQuantity": amount(6.8863204467, "%")}, "had a result of about 6.886% for Lead"),
        (
            {"valueQuantity": amount(0.12345678, "g", comparator=">=")},
            "had a result of at least 0.12345678 g for Lead",
        ),
        ({"valueBoolean": False}, "had a result of “no” for Lead"),
        (
            {"valueInteger": 3, "status": "preliminary"},
            "had a result of 3 for Lead (status: preliminary)",
        ),
        (
            {"valueInteger": 3, "focus": [{"display": "Fetus"}]},
            "had a result of 3 for Lead (concerns: Fetus)",
        ),
        (
            {"dataAbsentReason": coded("not-performed")},
            "has no result on record for Lead (reason: not performed)",
        ),
        (
            {"valueInteger": 3, "status": "entered-in-error"},
            "has a result entered in error for Lead",
        ),
    ],
)
def test_a_result_keeps_its_value_and_its_bound(elements, expected):
    usual = {"status": "final", "code": named("Lead [Mass/volume]")}
    (sentence,) = told("Observation", **usual | elements)
    assert sentence.replace(" [Mass/volume]", "") == f"Ada {expected}."


def test_the_synthea_patient():
    facts, ledger = shared("synthea_r4_bundle.json")
    assert [(fact.predicate, fact.object) for fact in facts[:3]] == [
        ("has an active allergy to", "Dander (animal)"),
        ("has a current prescription for", "Loratadine 5 MG Chewable Tablet"),
        ("has a current prescription for", "0.3 ML Epinephrine 1 MG/ML Auto-Injector"),
    ]
    assert [f.object for f in facts if f.predicate == "has an inactive allergy to"] == ["wheat"]
    stopped = [f for f in facts if f.predicate == "has a stopped prescription for"]
    assert {f.object.split()[0]: dict(f.qualifiers).get("prescribed") for f in stopped} == {
        "Yaz": "twice",
        "Trinessa": "3 times",
        "NuvaRing": None,
        "Etonogestrel": None,
    }
    assert sum(n for reason, n in ledger.skipped.items() if reason.startswith("billing")) == 47
    assert "urn:" not in json.dumps([template(fact) for fact in facts])


def test_the_published_rdf_examples():
    facts, _ = shared("fhir_r4_allergyintolerance-nkla.ttl")
    assert template(facts[0]) == "The patient has no known latex allergy."
    facts, _ = shared("fhir_r4_medicationrequest0301.ttl")
    said = dict(facts[0].qualifiers)
    assert facts[0].predicate == "has a completed prescription for"
    assert said["dose"] == "1 to 2 tablets by mouth, every 4 to 6 hours, as needed for Rib Pain"
    assert said["warning"].endswith("Avoid alcoholic drink")
