"""The AMRBART adapter, against a tiny BART that is fitted here to a few examples.

The examples are written token by token from the published format, not made by the adapter, so
the model answers only if the adapter frames its input in that format.
"""

import json
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import pre_tokenizers

from simplifier.amr.bart import BartParser, BartRealiser
from simplifier.amr.bart.linear import graph_of, linear_items
from simplifier.amr.bart.vocabulary import Vocabulary
from simplifier.amr.graph import Amr, Part, Unparsed
from simplifier.amr.notation import read_penman, to_penman
from simplifier.amr.repair import repaired
from simplifier.errors import ModelError
from simplifier.models import hub

WORDS = "The owl sleeps Ada swims It rains Old cat Rest is imperative red fire engine ENTITY now"
ADDITIONS = [
    *"Ġ( Ġ) Ġ: Ġ:ARG0 Ġ:ARG1 Ġ:mod Ġ:name Ġ:op1 Ġ:time Ġ:domain Ġsleep-01 Ġrain-01".split(),
    *"Ġperson Ġname -01 -of Ġ<lit> Ġ</lit> <mask> <AMR> </AMR>".split(),
    *(f"Ġ<pointer:{number}>" for number in range(151)),
]
OWL = "Ġ( Ġ<pointer:0> Ġsleep-01 Ġ:ARG0 Ġ( Ġ<pointer:1> Ġowl Ġ) Ġ)"
SWIMMER = (
    "Ġ( Ġ<pointer:0> Ġswim -01 Ġ:ARG0 Ġ( Ġ<pointer:1> Ġperson Ġ:name Ġ( Ġ<pointer:2> Ġname "
    "Ġ:op1 Ġ<lit> {} Ġ</lit> Ġ) Ġ) Ġ)"
)
RAIN = "Ġ( Ġ<pointer:0> Ġrain-01 Ġ)"
PARSES = {
    "ĠThe Ġowl Ġsleeps .": OWL,
    "ĠAda Ġswims .": SWIMMER.format("ĠAda"),
    "ĠIt Ġrains .": RAIN + " </AMR> Ġ:time Ġ( Ġ<pointer:1> Ġnow Ġ)",
    "ĠOld Ġcat .": "Ġ( Ġ<pointer:0> Ġcat Ġ) Ġ) Ġ:mod Ġ( Ġ<pointer:1> Ġred Ġ)",
}
TEXTS = {
    OWL: "ĠThe Ġowl Ġsleeps .",
    SWIMMER.format("ĠAda"): "ĠAda Ġswims .",
    SWIMMER.format("ĠENTITY 1"): "ĠENTITY 1 Ġswims Ġnow .",
    RAIN: RAIN,
}
OWL_PENMAN = "(z0 / sleep-01 :ARG0 (z1 / owl))"
SWIMMER_PENMAN = '(z0 / swim-01 :ARG0 (z1 / person :name (z2 / name :op1 "Ada")))'


def graph(text):
    return read_penman(text, "test")[0]


def whole(text):
    amr = graph(text)
    return amr, [Part(amr.top, tuple(range(len(amr.edges))))]


def flat(amr):
    return " ".join(to_penman(Amr(amr.top, amr.nodes, amr.edges)).split())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Byte-level BPE that knows a few words, then additions that no merge rule makes."""
    path = tmp_path_factory.mktemp("tiny-amrbart")
    words = ["Ġ" + word for word in WORDS.split()]
    merges = sorted({(w[:n], w[n]) for w in words for n in range(1, len(w))})
    tokens = ["<s>", "<pad>", "</s>", "<unk>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    tokens = dict.fromkeys([*tokens, *(left + right for left, right in merges), *ADDITIONS])
    (path / "vocab.json").write_text(json.dumps({token: n for n, token in enumerate(tokens)}))
    lines = ["#version: 0.2", *(" ".join(pair) for pair in merges)]
    (path / "merges.txt").write_text("\n".join(lines), "utf-8")
    return path


@pytest.fixture(scope="module")
def vocabulary(folder):
    return Vocabulary(folder)


@pytest.fixture(scope="module")
def checkpoint(folder, vocabulary):
    import torch

    library = hub.transformers()
    pairs = [(f"<s> {t} </s> <AMR> <mask> </AMR>", f"<AMR> {g} </AMR>") for t, g in PARSES.items()]
    pairs += [(f"<s> <mask> </s> <AMR> {g} </AMR>", f"</s> {t} </s>") for g, t in TEXTS.items()]
    inputs, targets = (
        torch.nn.utils.rnn.pad_sequence(
            [torch.tensor([vocabulary.ids[token] for token in row.split()]) for row in side],
            True,
            1,
        )
        for side in zip(*pairs, strict=True)
    )
    torch.manual_seed(0)
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    config = library.BartConfig(
        vocab_size=len(vocabulary.ids),
        d_model=48,
        max_position_embeddings=48,
        dropout=0,
        init_std=0.1,
        **{f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in sizes.items()},
    )
    model = library.BartForConditionalGeneration(config)
    optimiser = torch.optim.Adam(model.parameters(), 1e-2)
    labels = targets[:, 1:].masked_fill(targets[:, 1:] == 1, -100)
    for _ in range(150):
        optimiser.zero_grad()
        model(inputs, inputs != 1, targets[:, :-1], labels=labels).loss.backward()
        optimiser.step()
    # As real BART checkpoints have them. Any of these would spoil the output.
    model.generation_config.update(forced_bos_token_id=0, no_repeat_ngram_size=1, min_length=30)
    model.save_pretrained(folder)
    return str(folder)


@pytest.mark.models
def test_a_batch_is_parsed_in_order_past_a_malformed_output(checkpoint):
    owl, cat, swimmer = BartParser(checkpoint).parse(["The owl sleeps.", "Old cat.", "Ada swims."])
    assert (flat(owl), owl.sentence) == (OWL_PENMAN, "The owl sleeps.")
    assert "malformed" in cat.reason
    assert flat(swimmer) == SWIMMER_PENMAN


@pytest.mark.models
def test_output_ends_at_the_first_end_marker(checkpoint):
    assert flat(BartParser(checkpoint).parse(["It rains."])[0]) == "(z0 / rain-01)"


@pytest.mark.models
def test_a_sentence_gets_a_graph_or_a_reason_and_is_never_cut(checkpoint):
    odd = "sponsored Your knees need Exercise daily 12"
    first, *refused = BartParser(checkpoint).parse([odd, "The owl sleeps. " * 200, " "])
    assert first.reason if isinstance(first, Unparsed) else first.sentence == odd
    assert ["400 tokens" in each.reason for each in refused] == [True, True]


@pytest.mark.models
def test_graphs_are_worded_and_one_that_comes_back_as_pointers_is_refused(checkpoint):
    splits = [
        whole("(s / sleep-01 :ARG0 (o / owl))"),
        whole("(r / rain-01)"),
        whole(SWIMMER_PENMAN),
    ]
    results = BartRealiser(checkpoint).realise(splits)
    assert results == [["The owl sleeps."], None, ["Ada swims."]]


@pytest.mark.models
def test_a_checkpoint_made_for_masks_never_sees_the_name(checkpoint, tmp_path):
    split = whole('(s / swim-01 :ARG0 (p / person :wiki - :name (n / name :op1 "Iñaki" :op2 "Ø")))')
    copy = shutil.copytree(checkpoint, tmp_path / "Tiny-EntityMasking")
    assert BartRealiser(str(copy)).realise([split]) == [["Iñaki Ø swims now."]]


@pytest.mark.models
def test_one_part_that_cannot_be_worded_spoils_only_its_own_graph(checkpoint):
    amr = graph("(a / and :op1 (r / rain-01) :op2 (s / sleep-01 :ARG0 (o / owl)))")
    long = whole("(a / and " + " ".join(f":op1 (c{n} / cat)" for n in range(30)) + ")")
    splits = [(amr, [Part("r", ()), Part("s", (2,))]), long, (amr, [Part("s", (2,))])]
    assert BartRealiser(checkpoint).realise(splits) == [None, None, ["The owl sleeps."]]


@pytest.mark.models
def test_words_are_cut_as_bart_s_own_tokenizer_cuts_them(tmp_path):
    source = hub.model_folder(hub.SALIENCE)  # RoBERTa and BART share their vocabulary.
    ids = json.loads((source / "vocab.json").read_text("utf-8"))
    ids |= {token: len(ids) + n for n, token in enumerate(t for t in ADDITIONS if t not in ids)}
    (tmp_path / "vocab.json").write_text(json.dumps(ids))
    shutil.copy(source / "merges.txt", tmp_path)
    text = "Iñaki's dose wasn't 0.25 µg/kg (see §4) at 12:30."
    stock = hub.load("AutoTokenizer", hub.SALIENCE).encode(" " + text)
    assert Vocabulary(tmp_path).parser_input(text)[:-3] == stock


@pytest.mark.parametrize(
    ("item", "tokens"),
    [
        ('"red_owl"', "Ġ<lit> Ġred Ġowl Ġ</lit>"),
        ("sleep-01", "Ġsleep-01"),
        ("swim-01", "Ġswim -01"),
        (":ARG0-of", "Ġ:ARG0 -of"),
        (":cat-of", "Ġ: Ġcat -of"),
        (":op6", "Ġ: Ġo p 6"),
        ("2.5", "Ġ 2 . 5"),
    ],
)
def test_each_kind_of_item_has_its_published_tokens_and_reads_back(vocabulary, item, tokens):
    ids = vocabulary.realiser_input([item])
    assert ids == [vocabulary.ids[t] for t in f"<s> <mask> </s> <AMR> {tokens} </AMR>".split()]
    assert vocabulary.items_of(ids[4:-1]) == [item]


@pytest.mark.parametrize("item", ["<pointer:151>", "take-30"])
def test_an_item_without_a_token_is_refused(vocabulary, item):
    assert vocabulary.realiser_input([item]) is None


def test_the_linear_form_numbers_variables_in_order_of_definition():
    amr = graph('(w / want-01 :ARG1 (s / swim-01 :ARG0 p) :ARG0 (p / person :wiki "Ada King"))')
    assert " ".join(linear_items(amr)) == (
        "( <pointer:0> want-01 :ARG1 ( <pointer:1> swim-01 :ARG0 <pointer:2> ) "
        ':ARG0 ( <pointer:2> person :wiki "Ada_King" ) )'
    )


def test_a_mode_word_is_kept_as_a_concept():
    items = "( <pointer:0> imperative :domain ( <pointer:1> rest-01 ) )".split()
    assert flat(graph_of(items, "")) == "(z0 / imperative :domain (z1 / rest-01))"


def test_missing_last_brackets_are_closed_and_a_clock_time_is_quoted():
    items = "( <pointer:0> rain-01 :time ( <pointer:1> date-entity :time 12:30".split()
    assert flat(graph_of(items, "")) == '(z0 / rain-01 :time (z1 / date-entity :time "12:30"))'


@pytest.mark.parametrize(
    ("output", "reason"),
    [
        ("( <pointer:0> fire engine :mod ( <pointer:1> red ) )", "expected a role"),
        ("( <pointer:0> cat :mod ( <pointer:0> old ) )", "z0 is defined twice"),
        ("( <pointer:0> take<unk> )", "does not know"),
        ("( <pointer:0> cat ) ( <pointer:1> owl )", "2 graphs"),
        ("", "0 graphs"),
    ],
)
def test_a_malformed_output_gives_its_reason(output, reason):
    assert reason in graph_of(output.split(), "").reason


@pytest.mark.parametrize("files", [{}, {"vocab.json": '{"<s>": 0}', "merges.txt": ""}])
def test_a_folder_that_holds_another_model_is_refused(tmp_path, files):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(ModelError, match="AMRBART v2"):
        BartParser(str(tmp_path)).parse(["It rains."])


@given(st.data())
def test_any_output_gives_a_graph_that_can_be_written_or_a_reason(vocabulary, data):
    tokens = SWIMMER.format("ĠAda").split()
    junk = st.sampled_from([*ADDITIONS[:25], *'"\\#~/:Ġ', "<unk>", "</s>", "Ċ"])
    for _ in range(data.draw(st.integers(0, 3))):
        at = data.draw(st.integers(0, len(tokens)))
        tokens[at : at + data.draw(st.integers(0, 1))] = data.draw(st.lists(junk, max_size=2))
    result = graph_of(vocabulary.items_of([vocabulary.ids[token] for token in tokens]), "")
    if isinstance(result, Amr):
        sound, _ = repaired(result)
        assert read_penman(to_penman(sound), "test") == [sound]
    else:
        assert result.reason


@given(st.text())
def test_any_sentence_survives_its_tokens(vocabulary, sentence):
    ids = vocabulary.parser_input(sentence)
    assert vocabulary.text_of(ids[1:-4]) == " ".join(sentence.split())


def test_gold_graphs_survive_their_tokens(folder, tmp_path, shared_rows):
    ids = json.loads((folder / "vocab.json").read_text())
    ids |= {f"-{number:02}": len(ids) + number for number in range(100) if number != 1}
    (tmp_path / "vocab.json").write_text(json.dumps(ids))
    shutil.copy(folder / "merges.txt", tmp_path)
    vocabulary = Vocabulary(tmp_path)
    for row in shared_rows("data/amr/gold_little_prince.jsonl.gz")[::3]:
        items = linear_items(graph(row["penman"]))
        if not any(re.search(r"^[^\"].*-\d\d.", item) for item in items):
            read = graph_of(vocabulary.items_of(vocabulary.realiser_input(items)[4:-1]), "")
            assert linear_items(read) == items
