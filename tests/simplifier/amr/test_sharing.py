"""Words that may hold for more than the clause that they stand in. Nothing checks."""

import pytest

pytestmark = pytest.mark.models

ADVERBS = [
    "He no longer drinks alcohol and takes insulin.",
    "He no longer has a car and a flat.",
    "She frequently feels sick and loses her balance.",
    "The drug commonly causes headaches and upsets the stomach.",
    "Commonly, the drug causes headaches and upsets the stomach.",
    "The drug slightly raises blood sugar and lowers potassium.",
    "The drug significantly reduced pain and improved sleep.",
]
OTHERS = [
    "Oslo has a port rather than an airport.",
    "Someone broke the window and stole the laptop.",
    "The more you smoke, the worse it gets, and the drug cannot stop that.",
    "We sent the report to Acme Ltd, which was 40 pages long.",
    "He started a course of tablets in March, which he finished last week.",
    "Your child has an ear infection, which is usually caused by a virus.",
    "The applicant was convicted of theft, and acquitted him of fraud.",
]
SPLITS = {
    "She still takes warfarin and attends the clinic.": (
        "She still takes warfarin. She attends the clinic."
    ),
    "The drug is commonly used for pain and causes few side effects.": (
        "The drug is commonly used for pain. The drug causes few side effects."
    ),
    "We spoke to Mr Hale, whose wife is ill and children live abroad.": (
        "We spoke to Mr Hale. Mr Hale's wife is ill and children live abroad."
    ),
    "We spoke to Mr Hale, whose wife is ill and cannot travel.": (
        "We spoke to Mr Hale. Mr Hale's wife is ill and cannot travel."
    ),
    "We spoke to Mr Hale, whose wife is ill and whose children live abroad.": (
        "We spoke to Mr Hale. Mr Hale's wife is ill. Mr Hale's children live abroad."
    ),
    "He left in 1990, when the mill closed and jobs were scarce.": (
        "He left in 1990. At that time, the mill closed and jobs were scarce."
    ),
    "Oslo has a port as well as an airport.": "Oslo has a port. Oslo has an airport.",
    "We sent the report to Acme Ltd, which is based in Leeds.": (
        "We sent the report to Acme Ltd. Acme Ltd is based in Leeds."
    ),
    "The flat is a dwelling, which was built in 1990, and as such it is covered by the Act.": (
        "The flat is a dwelling, which was built in 1990. As such it is covered by the Act."
    ),
    "We wrote to Ann Lee, to whom the deposit was paid.": (
        "We wrote to Ann Lee. The deposit was paid to Ann Lee."
    ),
    "Oslo is the capital of Norway, where Ann Lee, who was married to Tom Reed, was born.": (
        "Oslo is the capital of Norway. Ann Lee, who was married to Tom Reed, was born in Norway."
    ),
    "Alison performs jazz music, a derivative of which, is Funk.": (
        "Alison performs jazz music. A derivative of jazz music is Funk."
    ),
    "He has diabetes, for which he takes metformin.": (
        "He has diabetes. He takes metformin for this diabetes."
    ),
}


@pytest.fixture(scope="module")
def texts(worded_splits):
    return worded_splits([*ADVERBS, *OTHERS, *SPLITS])


@pytest.mark.parametrize("sentence", [*ADVERBS, *OTHERS])
def test_a_sentence_with_two_readings_stays_whole(texts, sentence):
    assert texts[sentence] == []


@pytest.mark.parametrize("sentence", SPLITS)
def test_each_part_has_the_words_that_hold_for_it(texts, sentence):
    assert texts[sentence][:1] == [SPLITS[sentence]]
