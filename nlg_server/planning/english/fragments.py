"""Statements said back in passing, with no subject: "To Oslo, got it."."""

from collections.abc import Sequence

from nlg_server.planning.english import lexicon
from nlg_server.planning.english.clauses import Clause, Predicate, Sentence, key_of
from nlg_server.planning.english.joins import is_wish
from nlg_server.planning.english.linearization import COMMA, objects, participle
from nlg_server.realization.symbols import Symbol, Symbols

_MOST_FRAGMENTS = 3


def fragment(statements: Sequence[Sentence]) -> Symbols | None:
    """All the statements as one list of phrases, if each keeps its meaning so."""
    phrases: list[Symbols] = []
    for clause in (clause for sentence in statements for clause in sentence.clauses):
        if not isinstance(clause, Clause) or clause.subject.key != "you":
            return None
        for predicate in clause.predicates:
            phrase = _phrase(predicate)
            if not phrase:
                return None
            phrases.append(phrase)
    if len(phrases) > _MOST_FRAGMENTS:
        return None
    symbols: list[Symbol] = []
    for phrase in sorted(phrases, key=lambda each: not names_a_thing(each)):
        symbols += (COMMA, *phrase) if symbols else phrase
    return tuple(symbols)


def names_a_thing(phrase: Symbols) -> bool:
    """True of "a room", and not of its details: "to Oslo", "staying 2 nights"."""
    return phrase[0].text not in {"from", "to"} and not phrase[0].text.endswith("ing")


def _phrase(predicate: Predicate) -> Symbols | None:
    verbs, complements = predicate.verbs, predicate.conjuncts[0]
    if not (predicate.open and complements and verbs.states_a_plan):
        return None
    if is_wish(verbs) or (verbs.sense in lexicon.WANTING_VERBS and verbs.lead):
        thing = key_of(complements[0].symbols).split()
        # "You want the parcel at {time}" makes no sense without its verb, as "a table" does.
        is_new = complements[0].kind is not None or thing[:1] in (["a"], ["an"])
        return objects(predicate) if complements[0].is_object and is_new else None
    # "Okay, sending $50" would sound as if the bot had begun to.
    if verbs.sense not in lexicon.OWN_DOINGS:
        return None
    if verbs.lemma == "go" and complements[0].preposition != "to":
        return None  # "Okay, going tomorrow" says too little.
    is_route = all(one.preposition in {"from", "to"} for one in complements)
    return objects(predicate) if is_route and verbs.lemma != "get" else participle(predicate)
