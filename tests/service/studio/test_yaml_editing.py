import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_server.config.located_yaml import parse_yaml
from nlg_server.service.studio.errors import StudioError
from nlg_server.service.studio.yaml_editing import with_value

TEXT = """\
# c1 Café 🚆
domain: domain.yml   # c2

slots:
    plain:
        kind: place  # c3
        # c4
        question: Where to?  # c5

        statement: 'You go to {plain}.'
    block:
      question:
      - One?  # c6
      # c7
      - {text: "Two #2?", weight: 0.5}
      -   text: Three?  # c8
          weight: 2
      help: >  # c9
        Folded, and
        long.

      statement:  # c10
    flow: {question: [A?, "B, then?"], statement: C.}  # c11
    spread:
      question: [
        A?,  # c12
        B?  # c13
      ]
      help: A plain one
        on two lines.
    anchored: &shared
      question: &ask Which?  # c14
      statement: [D., E.]
    alias: *shared  # c15
    borrowing:
      question: *ask
# c16
"""
SLOTS = ["plain", "block", "flow", "spread", "anchored", "alias", "borrowing", "new: slot"]

words = st.sampled_from(["One?", "A?", "B?", "D.", "no", "12", "a: b", "{x} y", "a #b", "a, b?"])
texts = words | st.text(st.characters(codec="utf-8"), max_size=12)
phrases = texts | st.fixed_dictionaries({"text": texts, "weight": st.sampled_from([0.5, 2])})
values = st.none() | phrases | st.lists(phrases, min_size=1, max_size=4)
paths = st.tuples(st.sampled_from(SLOTS), st.sampled_from(["question", "statement", "help"]))


def data(text):
    return parse_yaml(text, Path()).data()


def comments(text):
    return sorted(re.findall(r"# c\d+", text))


@settings(max_examples=400)
@given(st.lists(st.tuples(paths, values), min_size=1, max_size=4))
def test_an_edit_changes_its_own_value_alone_and_loses_no_comment(edits):
    text, expected = TEXT, data(TEXT)
    for (slot, key), value in edits:
        if (slot, key, value) == ("anchored", "question", None):
            continue  # Others refer to it, so it is refused.
        text = with_value(text, ["slots", slot, key], value)
        own = expected["slots"].setdefault(slot, {})
        own[key] = value
        if value is None:
            del own[key]
        if not own:
            del expected["slots"][slot]
        assert data(text) == expected
        assert comments(text) == comments(TEXT)


@pytest.mark.parametrize(
    ("path", "value", "before", "after"),
    [
        ("plain.question", "Where, then?", "Where to?", "Where, then?"),
        ("plain.question", "{plain}: right?", "Where to?", '"{plain}: right?"'),
        ("plain.question", ["Where to?", "So, where?"], "Where to?", '[Where to?, "So, where?"]'),
        ("plain.kind", None, "kind: place  # c3", "# c3"),
        ("plain.help", "Hm.", "{plain}.'\n", '{plain}.\'\n        help: "Hm."\n'),
        ("flow.question", ["B, then?"], '[A?, "B', '["B'),
        ("flow.statement", None, ", statement: C.}", "}"),
        ("block.statement", "F.", "statement:  # c10", "statement: F.  # c10"),
        ("borrowing.question", "Mine?", "question: *ask", "question: Mine?"),
    ],
)
def test_all_else_stays_as_it_was_written(path, value, before, after):
    assert with_value(TEXT, ["slots", *path.split(".")], value) == TEXT.replace(before, after, 1)


def test_a_new_section_goes_below_a_last_line_with_no_end():
    assert with_value("a: 1  # c", ["b", "C"], ["x"]) == 'a: 1  # c\nb:\n  C:\n    - "x"\n'


@pytest.mark.parametrize("text", ["a: &a {x: 1}\nb: {<<: *a, z: 3}", "b: {x: &x 1, y: *x}"])
def test_what_cannot_be_done_safely_is_refused(text):
    with pytest.raises(StudioError, match="under File"):
        with_value(text, ["b", "x"], None)
