import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from nlg_server.config.errors import ConfigError
from nlg_server.config.located_yaml import parse_yaml, read_text

FILE = Path("some.yml")


def refusal(text):
    with pytest.raises(ConfigError) as caught:
        parse_yaml(text, FILE)
    return str(caught.value)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("No", "No"),
        ("on", "on"),
        ("12:30", "12:30"),
        ("2024-05-01", "2024-05-01"),
        ("012", 12),
        ("0x10", 16),
        ("1e3", 1000.0),
        ("True", True),
        ("~", None),
        ("'12'", "12"),
        ("!!str 12", "12"),
        ("!!python/name:os.getcwd x", "x"),
        ("[Where to?, When?]", ["Where to?", "When?"]),
    ],
)
def test_values_are_yaml_1_2(written, value):
    found = parse_yaml(f"key: {written}", FILE)["key"].data()
    assert (found, type(found)) == (value, type(value))


def test_nodes_know_their_lines():
    root = parse_yaml("# note\na:\n  - x\n\n  - y\n", FILE)
    assert root.key_locations["a"].line == 2
    assert [item.where.line for item in root["a"].items] == [3, 5]


def test_own_keys_win_over_merged_ones_and_earlier_merges_over_later():
    root = parse_yaml("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}", FILE)
    assert root["c"].data() == {"x": 3, "y": 1, "z": 2}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a: 1\nb: 2\na: 3", "some.yml:3: `a` is already given on line 1"),
        ("a:\n\tb: 1", "tabs"),
        ('a: "open\nb: 1\nc: 2\n', "some.yml:1:"),
        ("a: 1\n---\nb: 2", "second YAML document"),
        ("a: &a [*a]", "No complete `&a`"),
        ("a: é\nb: \x07", "some.yml:2: The line holds a control character"),
        ("a: " + "[" * 500, "deeper than 100"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_the_cause(text, expected):
    assert expected in refusal(text)


@pytest.mark.parametrize("first", ["[x, x]", "x" * 100_000], ids=["values", "text"])
def test_an_alias_bomb_is_refused(first):
    levels = [f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 7)]
    assert "aliases expand" in refusal("\n".join([f"l0: &l0 {first}", *levels]))


def test_aliases_cannot_nest_past_the_limit():
    levels = [f"l{n}: &l{n} [*l{n - 1}]" for n in range(1, 200)]
    assert "deeper than" in refusal("\n".join(["l0: &l0 x", *levels]))


def test_a_file_in_another_encoding_is_named(tmp_path):
    (tmp_path / "a.yml").write_bytes("a: 1\nb: café".encode("cp1252"))
    with pytest.raises(ConfigError, match=r"a\.yml:2: .*UTF-8"):
        read_text(tmp_path / "a.yml")


TEXTS = st.text(st.characters(max_codepoint=0xD7FF), max_size=8)
DATA = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=10,
)


@given(DATA)
def test_json_comes_back_unchanged(data):
    assert parse_yaml(json.dumps(data), FILE).data() == data


@given(st.dictionaries(st.text("abc", min_size=1), st.lists(st.text("ab :#{'\n")), min_size=1))
def test_what_pyyaml_writes_comes_back_unchanged(data):
    assert parse_yaml(yaml.safe_dump(data), FILE).data() == data
