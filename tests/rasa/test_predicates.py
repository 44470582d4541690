import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_server.rasa.predicates import Predicate
from nlg_server.rasa.templates import TemplateError

SLOTS = {"age": 20, "name": "Ann Lee", "none": None, "tags": ["a"], "blank": "", "car": {"x": 1}}


@pytest.mark.parametrize(
    ("source", "holds"),
    [
        ("slots.age", True),
        ("not slots.none", True),
        ("slots.age > 19.5 AND slots.age <= 20", True),
        ("slots.name is 'Ann Lee'", True),
        ('slots.name == "ann lee"', False),
        ("slots.name is not null", True),
        ("slots.none = null", True),
        ("slots.missing is undefined", True),
        ("slots.missing is null", False),
        ("slots.blank is empty", True),
        ("slots.tags is not empty", True),
        ("slots.tags contains 'a'", True),
        ("{'a' 20} contains slots.age", True),
        ("slots.name matches '^A.+e$'", True),
        ("slots.car.x = 1  # note", True),
        ("slots.none > 1", False),
        ("not slots.none > 1", False),
        ("not slots.missing > 1", True),
        ("false and true or true", False),
        ("(false and true) or true", True),
    ],
)
def test_meaning(source, holds):
    assert Predicate(source)(SLOTS) is holds


@pytest.mark.parametrize("source", ["a b", "(a", "a >", "a && b", "a matches '('", "(" * 499])
def test_bad_syntax(source):
    with pytest.raises(TemplateError):
        Predicate(source)


WORDS = [*(f"slots.{name}" for name in SLOTS), "slots.age.x", "'a'", "1", "empty", "null", "²"]
SIGNS = ["and", "or", "not", "is", "<", "!=", "contains", "matches", *"(){}'"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS) | st.sampled_from(SIGNS), max_size=6))
def test_anything_is_refused_or_true_or_false(words):
    try:
        predicate = Predicate(" ".join(words))
    except TemplateError:
        return
    assert predicate(SLOTS) in (True, False)
