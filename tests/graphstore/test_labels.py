import pytest

from graphstore.readers.labels import plain_text, words_of_id


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ('<p class="a">Take&nbsp;one</p><p>a\n day</p>', "Take one a day"),
        ("eGFR < 30 or > 90", "eGFR < 30 or > 90"),
        ("if a<b and c>d", "if a<b and c>d"),
        ("<Tenant> pays &lt;5%", "<Tenant> pays <5%"),
        ("4 x 10<sup>9</sup>/L of H<sub>2</sub>O", "4 x 10⁹/L of H2O"),
        ("R&D &copy the lab", "R&D &copy the lab"),
    ],
)
def test_markup_goes_and_signs_stay(text, plain):
    assert plain_text(text) == plain


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("https://example.org/terms#CommercialUse", "Commercial Use"),
        ("https://example.org/wiki/I%C3%B1aki_Holt/", "Iñaki Holt"),
        ("https://example.org/law/article/17", "article 17"),
        ("ex:has_part", "has part"),
        ("HP:0001250", "HP 0001250"),
        ("Gene::9021", "Gene 9021"),
    ],
)
def test_an_id_gives_words(id, words):
    assert words_of_id(id) == words
