from itertools import product

import kenlm
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from nlg_server.config.errors import ConfigError
from nlg_server.realization.grammar import may_expand
from nlg_server.realization.model_files import ensure_model, model_path
from nlg_server.realization.ngram import ORDINARY, token_of
from nlg_server.realization.search import CONCEPT_WEIGHT, Pattern, Realizer
from nlg_server.realization.symbols import Attribute, Concept, read_symbols, write_symbols
from tests.realization.grammars import grammar_of, source_of


def texts(realizer, pattern, required, n, **options):
    found = realizer.best([Pattern(read_symbols(pattern))], frozenset(required), n, **options)
    return [write_symbols(each.symbols) for each in found]


def test_a_concept_copes_with_a_missing_attribute():
    realizer = Realizer(
        grammar_of(STOP=["{name} in {city}", "{city}'s {name}", "{name}"]), None, {}
    )
    assert texts(realizer, "To <STOP>.", {"name"}, 9) == ["To {name}."]
    assert texts(realizer, "To <STOP>.", {"name", "city"}, 9) == [
        "To {name} in {city}.",
        "To {city}'s {name}.",
    ]
    assert texts(realizer, "To <STOP>.", {"city"}, 9) == []


def test_equal_wordings_do_not_crowd_out_another():
    realizer = Realizer(grammar_of(AA=[*"aaaaaa", ("b", 0.5)]), None, {})
    assert texts(realizer, "<AA>", (), 2) == ["a", "b"]


def test_a_capital_passes_over_an_empty_concept():
    realizer = Realizer(grammar_of(OK=["", ("so", 0.5)]), None, {})
    pattern = Pattern((Concept("<OK>", capital=True), *read_symbols("where to?")))
    found = realizer.best([pattern], frozenset(), 2)
    assert [write_symbols(each.symbols) for each in found] == ["Where to?", "So where to?"]


FLIGHTS = grammar_of(
    FROMCITY=["{from_city}", "from {from_city}"],
    FROMTIME=["<TIME1>", "leaving <TIME1>", "leaving at <TIME1>"],
    TOCITY=["to {to_city}", "and arriving in {to_city}"],
    TOTIME=["arriving {to_time}", "arriving at {to_time}", "at {to_time}"],
    TIME1=["at {from_time}"],
)
FLIGHT_CLASSES = {"from_city": "place", "to_city": "place", "from_time": "time", "to_time": "time"}
FLIGHT_CORPUS = [
    "You are flying from {from_city} at {from_time} to {to_city} arriving at {to_time}.",
    "We are flying from {from_city} leaving at {from_time} and arriving in {to_city} at {to_time}.",
    "I have you flying from {from_city} to {to_city} leaving at {from_time}.",
    "It is leaving {from_city} at {from_time} and arriving at {to_time}.",
    "You are arriving in {to_city} at {to_time}.",
] * 3
FIGURE_4_ERRORS = {"E1": "flying {from_city}", "E3": "at at", "E4": "arriving {to_time}"}


def test_the_errors_of_figure_4_appear_without_the_ngram_and_vanish_with_it(tmp_path):
    def errors(model, n):
        pattern = "You are flying <FROMCITY> <FROMTIME> <TOCITY> <TOTIME>."
        found = texts(Realizer(FLIGHTS, model, FLIGHT_CLASSES), pattern, FLIGHT_CLASSES, n)
        assert len(found) == n
        return {name for name, words in FIGURE_4_ERRORS.items() if any(words in t for t in found)}

    model = ensure_model(source_of(FLIGHT_CORPUS, FLIGHTS, FLIGHT_CLASSES), tmp_path)
    assert "<FROMCITY>" in model
    assert errors(None, 8) == {"E1", "E3", "E4"}
    assert errors(model, 8) == set()


@pytest.fixture(scope="module")
def small_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    grammar = grammar_of(AA=["a <BB>", "b"], BB=["{x} c", "c"])
    source = source_of(["a {x} c b", "b a c {y}", "c c a", "{y} b b a c"], grammar, CLASSES)
    return ensure_model(source, folder), kenlm.Model(str(model_path(source, folder)))


CLASSES = {"x": "place", "y": "time"}


def fluency(model, context, symbols, counted):
    """From whole-sentence scores, and so by another road than the search's states."""
    tokens = [token_of(symbol, CLASSES) for symbol in (*context, *symbols)]
    scores = list(model.full_scores(" ".join(tokens)))
    own = zip((*symbols, None), scores[len(context) :], strict=True)
    return sum(
        min(p - ORDINARY, 0) for symbol, (p, _, unknown) in own if counted(symbol) and not unknown
    )


def derivations(grammar, model, symbols, before=(), above=()):
    """Each expansion, with all of its score but that of its words."""
    outline = CONCEPT_WEIGHT * fluency(model, before, symbols, lambda s: isinstance(s, Concept))
    partial = [(before, outline)]
    for symbol in symbols:
        if not isinstance(symbol, Concept):
            partial = [((*words, symbol), score) for words, score in partial]
            continue
        rules = grammar.rules[symbol.name] if may_expand(symbol.name, above) else ()
        partial = [
            (longer, score + rule.score + inner)
            for (words, score), rule in product(partial, rules)
            for longer, inner in derivations(
                grammar, model, rule.symbols, words, (*above, symbol.name)
            )
        ]
    return partial


def rules(*symbols):
    text = st.lists(st.sampled_from(["a", "b", "c", "new", "{x}", "{y}", *symbols]), max_size=2)
    return st.lists(
        st.tuples(text.map(" ".join), st.sampled_from([1.0, 0.3])), min_size=1, max_size=3
    )


@settings(max_examples=150)
@given(rules("<BB>"), rules("<CC>"), rules("<CC>"), st.sets(st.sampled_from("xy")))
def test_the_search_with_no_pruning_equals_brute_force(small_model, aa, bb, cc, required):
    try:
        grammar = grammar_of(AA=aa, BB=bb, CC=cc)
    except ConfigError:
        assume(False)
    model, oracle = small_model
    pattern = read_symbols("<AA> b <BB>")
    expected = {}
    for words, score in derivations(grammar, oracle, pattern):
        if sorted(s.name for s in words if isinstance(s, Attribute)) == sorted(required):
            total = score + fluency(oracle, (), words, lambda _: True)
            text = write_symbols(words)
            expected[text] = max(total, expected.get(text, total))
    realizer = Realizer(grammar, model, CLASSES)
    found = realizer.best([Pattern(pattern)], frozenset(required), 10**6, beam=None)
    assert {write_symbols(r.symbols): r.score for r in found} == pytest.approx(expected, abs=1e-4)
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)
    pruned = texts(realizer, "<AA> b <BB>", required, 1, beam=1)
    assert set(pruned) <= set(expected)
    assert bool(pruned) == bool(expected)
