import pytest

from nlg_server.config.errors import ConfigError
from nlg_server.realization.parsing import Parser
from nlg_server.realization.symbols import read_symbols, write_symbols
from tests.realization.grammars import grammar_of


@pytest.mark.parametrize(
    ("rules", "error"),
    [
        (
            {"CITY": ["x"], "TO": ["to <CITI>"]},
            "nlg.yml:2: <CITI> has no rule. Did you mean <CITY>?",
        ),
        ({"AA": ["x"], "BB": ["very <BB>"]}, "nlg.yml:2: <BB> never ends in words"),
        ({"AA": ["<AA> " * 30, "x"]}, "nlg.yml:1: <AA> can grow to more than"),
        (
            {f"R{n}": [f"<R{n + 1}>"] * 9 for n in range(9)} | {"R9": ["x"]},
            "nlg.yml:1: <R0> takes more than 20,000 rules",
        ),
        (
            {"ALL": [" ".join(f"<M{n}>" for n in range(12))]}
            | {f"M{n}": [f"{{slot{n}}}", "x"] for n in range(12)},
            "nlg.yml:1: <ALL> can say more than",
        ),
    ],
)
def test_a_bad_grammar_gets_a_located_error(rules, error):
    with pytest.raises(ConfigError) as caught:
        grammar_of(**rules)
    assert error in str(caught.value)


def test_a_concept_knows_the_attributes_that_it_can_say():
    grammar = grammar_of(
        STOP=["{s.name} in <CITY>", "{s.name}", "<CITY> <CITY>"], CITY=["{s.city}"]
    )
    assert grammar.attribute_sets("STOP") == {
        frozenset({"s.name", "s.city"}),
        frozenset({"s.name"}),
    }


def test_a_sentence_is_parsed_level_by_level():
    grammar = grammar_of(FROM=["from <CITY>"], CITY=["{airport} in {city}", "{airport}"])
    levels = Parser(grammar).levels(read_symbols("Flying From {airport} in {city} today"))
    assert [write_symbols(level) for level in levels] == [
        "Flying From <CITY> today",
        "Flying <FROM> today",
    ]


def test_an_accent_reads_the_same_however_it_was_saved():
    assert read_symbols("the cafe\u0301") == read_symbols("the caf\u00e9")
