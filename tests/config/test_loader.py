from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_server.config.errors import ConfigError
from nlg_server.config.loader import SECTIONS, load_config, read_config
from nlg_server.config.schema import Intention, Kind

PATH = Path("bot/nlg.yml")
FULL = """\
domain: ../domain.yml
corpus: [a.txt, b.txt]
model: own.arpa
language: en-GB
tasks:
  order:
    slots:
      size:
        kind: name
        statement: You want a {size} café.
        question: [What size?, {text: "Well, how big?", weight: 2}]
        help: Small or large will do.
        wording: "{size}"
      spicy:
        statement: {True: You want it hot., false: [You want it mild., No spice.]}
    patterns:
      - {text: "Size?", ask: size, weight: 0.5}
      - {text: "A {size}, yes?", intention: confirm}
responses:
  utter_check: {task: order, intention: confirm, slots: size}
grammar:
  OKAY: [Okay, No, 007]
covering_verbs: {verb: are traveling, covers: {"leave {place}": from}}
covering_subjects:
  - {subject: we, covers: [you, I]}
"""


def texts(phrases):
    return [phrase.text for phrase in phrases]


def problems(text):
    with pytest.raises(ConfigError) as caught:
        read_config(text, PATH)
    return [str(problem) for problem in caught.value.problems]


def in_slot(lines):
    return "tasks:\n  t:\n    slots:\n      s:\n        " + lines.replace("\n", "\n        ")


def test_every_section_is_read():
    config = read_config(FULL, PATH)
    assert config.domain == (Path("bot/../domain.yml"),)
    assert config.corpus == (Path("bot/a.txt"), Path("bot/b.txt"))
    assert (config.model, config.language) == (Path("bot/own.arpa"), "en_GB")
    size, spicy = config.tasks["order"].slots.values()
    assert (size.kind, spicy.kind) == (Kind.NAME, None)
    assert (size.where.line, size.statements[0].where.line) == (8, 10)
    assert [(q.text, q.weight) for q in size.questions] == [
        ("What size?", 1),
        ("Well, how big?", 2),
    ]
    assert texts(size.help + size.wording) == ["Small or large will do.", "{size}"]
    assert {value: texts(said) for value, said in spicy.statements_by_value.items()} == {
        "true": ["You want it hot."],
        "false": ["You want it mild.", "No spice."],
    }
    assert [(p.intention, p.asks) for p in config.tasks["order"].patterns] == [
        (Intention.REQUEST, ("size",)),
        (Intention.CONFIRM, ()),
    ]
    assert config.responses["utter_check"].slots == ("size",)
    assert texts(config.grammar["OKAY"]) == ["Okay", "No", "007"]
    assert config.covering_verbs[0].covers == {"leave {place}": "from"}
    assert config.covering_subjects[0].covers == ("you", "I")


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    path = tmp_path / "nlg.yml"
    path.write_bytes(FULL.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_config(path) == read_config(FULL, path)


def test_pasted_spaces_and_capitals_read_the_same():
    pasted = FULL.replace("want a {size}", "want\xa0a\xa0{size}").replace(
        "kind: name", "kind: Name"
    )
    assert read_config(pasted, PATH) == read_config(FULL, PATH)


def test_all_problems_come_at_once_with_suggestions():
    text = FULL.replace("corpus:", "corpra:").replace("kind: name", "kind: nmae")
    text = text.replace("ask: size", "ask: sise").replace("task: order", "task: orders")
    assert problems(text) == [
        f"{PATH}:2: Unknown key `corpra`. Did you mean `corpus`?",
        f"{PATH}:9: Unknown kind `nmae`. Did you mean `name`?",
        f"{PATH}:17: Unknown slot `sise`. Did you mean `size`?",
        f"{PATH}:20: Unknown task `orders`. Did you mean `order`?",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "statement: {s} is your choice.",
        "statement: {s}",
        "statement: {s}, then.",
        "question: One more thing: where to?",
        "question:\n- One more thing: where to?",
        "statement:\n- {s} it is.",
        "statement: [You leave {s}., You go.]",
        "question: [Great, where to?]",
        "question: {text: Great, where to?, weight: 2}",
        "question: What is your order #?",
        "question: *Where* to?",
    ],
)
def test_a_sentence_that_yaml_misreads_is_to_be_put_in_quotes(line):
    (problem,) = problems(in_slot(line))
    assert problem.startswith(f"{PATH}:{5 + line.count(chr(10))}:")
    assert "put it in quotes" in problem


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (in_slot("kind: place"), "has no sentence"),
        (in_slot("question: ''"), "is empty"),
        (in_slot("question: {text: Where?, weight: -1}"), "number above 0"),
        (in_slot("statement: {Big: A., big: B.}"), "given twice"),
        ("# nothing yet", "is empty"),
        ("domain:\xa0a.yml\ncorpus: b", "no-break spaces"),
        ("tasks: [a]", "found a list"),
        ("tasks: {a: }", "has no slots"),
        ("language: klingon", "Unknown language"),
        ("grammar: {okay: Fine}", "not a word in capitals"),
        ("grammar: {A: Fine}", "two or more"),
        ("grammar: {OKAY: [~]}", "only empty items"),
        ("grammar: {OKAY: []}", "no phrases"),
        ("covering_subjects: {subject: we}", "`covers` is missing"),
        (FULL.replace("intention: confirm, slots", "slots"), "`intention` is missing"),
        (FULL.replace(", ask: size", ""), "what it is for"),
        (FULL.replace("ask: size", "ask: size, intention: inform"), "is a request"),
    ],
    ids=lambda value: value[-20:],
)
def test_mistakes_are_named(text, expected):
    (problem,) = problems(text)
    assert expected in problem


PIECES = [*SECTIONS, *"{}[],:-#&*!|>'\"~\t", "\n", "\n  ", ": ", "<<", "text", "null", "1"]


@settings(max_examples=300)
@given(st.integers(0, len(FULL)), st.integers(0, 30), st.lists(st.sampled_from(PIECES), max_size=4))
def test_any_edit_loads_or_gets_located_problems(start, length, pieces):
    try:
        found = [read_config(FULL[:start] + "".join(pieces) + FULL[start + length :], PATH).path]
    except ConfigError as error:
        found = [p.where.file if p.where.line and p.remedy else None for p in error.problems]
    assert set(found) == {PATH}
