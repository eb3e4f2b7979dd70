import csv
import html
import io
import json
import re
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from api.cli.formats import print_results
from graphstore.writers.results import as_markdown
from simplifier.errors import InputError
from simplifier.facts import Fact
from simplifier.records import Omission, Result
from tests.helpers import SCORES

LEFT_OUT = (Omission(Fact.of("Velorin", "treats", "asthma", negated=True), "it matters least"),)
RESULT = Result(
    "r1",
    "a",
    "r1.2",
    "Take 5 µg.",
    "Administer 5 µg.",
    (),
    LEFT_OUT,
    SCORES,
    2.0,
    9.5,
    ("A note.",),
)


@pytest.mark.parametrize("format", ["text", "markdown", "csv", "json"])
def test_every_format_streams_the_text_what_was_left_out_and_the_notes(format, capsys):
    def results():
        yield RESULT
        first = capsys.readouterr().out
        for words in ("Take 5 µg.", "asthma", "negated", "it matters least", "A note."):
            assert words in first
        yield replace(RESULT, text="Second.")

    print_results(results(), format)
    assert "Second." in capsys.readouterr().out


def test_json_is_one_object_on_each_line(capsys):
    print_results([RESULT, replace(RESULT, id=7)], "json")
    assert [json.loads(line)["id"] for line in capsys.readouterr().out.splitlines()] == ["a", 7]


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-2+3", "@SUM(A1)", "\t=1", "  =1", "＝1"])
def test_csv_defuses_formulas(text, capsys):
    print_results(
        [replace(RESULT, id=text, text=text, notes=(text,)), replace(RESULT, id=-3)], "csv"
    )
    first, second = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert (first["id"], first["text"]) == (f"'{text}", f"'{text}")
    assert first["notes"] == f"'{text.strip()}"
    assert (second["id"], second["text"], second["grade"]) == ("-3", "Take 5 µg.", "2.0")


@pytest.mark.parametrize("format", ["text", "markdown", "csv", "json"])
def test_control_codes_do_not_reach_the_terminal(format, capsys):
    print_results([replace(RESULT, text="Take\x1b[2J it.")], format)
    assert "\x1b" not in capsys.readouterr().out


@given(st.text("ab1 .)#*_`[]()<>&;!|~\\-+=:/\n", min_size=1).filter(str.strip))
@example('<img src=x onerror="a()"> [b](http://example.org) &amp; dose < 5')
@example("1. First")
@example("---")
def test_markdown_renders_as_the_users_own_text(text):
    page = "".join(as_markdown([replace(RESULT, text=text, notes=(text,))]))
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(page)
    tags = re.findall(r"<(\w+)", rendered)
    assert tags == ["h2", "p", "h3", "ul", "li", "h3", "ul", "li", "p"]
    assert html.unescape(re.search("<p>(.*?)</p>", rendered)[1]) == " ".join(text.split())


def test_an_unknown_format_names_the_choices():
    with pytest.raises(InputError, match="text, markdown, csv or json"):
        print_results([RESULT], "pdf")
