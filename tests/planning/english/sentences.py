"""Joins sentences that are written as plain text."""

import re

from nlg_server.config.schema import Kind
from nlg_server.planning.english.analysis import analyse_question, analyse_statement
from nlg_server.planning.english.clauses import Sentence
from nlg_server.planning.english.covering import Coverings
from nlg_server.planning.english.linearization import linearize
from nlg_server.planning.kinds import infer_kind
from nlg_server.planning.operators import Joiner
from nlg_server.planning.phrasebook import built_in
from nlg_server.realization.symbols import Concept, Word, read_symbols, write_symbols

BUILT_IN = built_in()
COVERINGS = Coverings(BUILT_IN.covering_verbs, BUILT_IN.covering_subjects)


def sentence(text):
    """A placeholder that starts with a kind's name has that kind: {place}, {place2}."""
    symbols = read_symbols(text)
    names = re.findall(r"\{(\w+)\}", text)
    kinds = {
        name: next((kind for kind in Kind if name.startswith(kind)), infer_kind(name, ()))
        for name in names
    }
    if text.endswith("?"):
        clause = analyse_question(symbols, kinds, infer_kind("", [text]))
    else:
        clause = analyse_statement(symbols, kinds)
    return Sentence((clause,), text.endswith("?"), frozenset(names))


def plain_text(symbols):
    """With each concept as the wording that it stands in for."""

    def words(symbol):
        if not isinstance(symbol, Concept):
            return symbol
        text = BUILT_IN.grammar[symbol.name][0].text
        return Word(text.capitalize() if symbol.capital else text)

    return write_symbols(tuple(map(words, symbols)))


def joined(operator, *texts):
    joiner = Joiner(COVERINGS, {}, {"name_of_show": "show"})
    result = (sentence(texts[0]),)
    for text in texts[1:]:
        _, result = joiner.join(operator, result, (sentence(text),))
    return plain_text(linearize(result))
