"""Turns the statement for a yes into the one for a no."""

from collections.abc import Mapping

from nlg_server.config.schema import Kind
from nlg_server.planning.english import lexicon
from nlg_server.planning.english.analysis import analyse_statement
from nlg_server.planning.english.clauses import Agreement, Clause
from nlg_server.planning.english.joins import is_wish
from nlg_server.planning.english.linearization import FULL_STOP, capitalised, statement
from nlg_server.realization.inflection import Form, verb_lemma
from nlg_server.realization.symbols import Symbols, Word, folded

_ONLY_OF_A_YES = frozenset({"still", "already", "also", "too"})
_NOBODY = {"someone": "Nobody", "somebody": "Nobody", "something": "Nothing"}
_ANY = {f"some{rest}": f"any{rest}" for rest in ("", "one", "body", "thing", "where")}
# "may not" and "should not" would forbid.
_UNDENIABLE_MODALS = lexicon.MODALS - {"can", "will", "would"}
_NO_NOUNS = lexicon.FUNCTION_WORDS | {"one", "any"}
_NOT_UNDER_NOBODY = (
    lexicon.CLAUSE_LINKS | lexicon.NEGATIVES | lexicon.SCOPED_WORDS | _UNDENIABLE_MODALS | {*".,!?"}
)


def denial(symbols: Symbols, kinds: Mapping[str, Kind]) -> Symbols | None:
    """ "You still want some help." -> "You don't want any help." None if it cannot be sure."""
    first, *rest = _without_affirmations(symbols)
    rest = [each._replace(text=_ANY.get(each.text, each.text)) for each in rest]
    if nobody := _NOBODY.get(folded(first.text)):
        words = {folded(each.text) for each in rest[:-1]}
        is_plain = words.isdisjoint(_NOT_UNDER_NOBODY) and not any("n't" in word for word in words)
        return (Word(nobody), *rest) if is_plain else None
    clause = analyse_statement((first, *rest), kinds)
    if not isinstance(clause, Clause) or not clause.predicates[0].open:
        return None
    predicate = clause.predicates[0]
    verbs = predicate.verbs
    if any(folded(each.text).startswith("some") for each in (first, *rest)):
        return None
    if _has_two_readings(clause):
        return None
    if folded(first.text) in ("a", "an") and verbs.finite not in _UNDENIABLE_MODALS:
        return (Word("No"), *rest)
    if verbs.finite == "must":
        verbs = verbs._replace(lead=("have", "to", *verbs.lead[1:]))
    elif verbs.finite in _UNDENIABLE_MODALS:
        return None
    elif verbs.lead[:2] == ("would", "like"):
        verbs = verbs._replace(lead=("want", *verbs.lead[2:]))
    elif is_wish(verbs) and verbs.lead:
        verbs = verbs.with_verb("want")._replace(lead=())
    denied = predicate._replace(verbs=verbs._replace(negated=True))
    return (*capitalised(statement(clause._replace(predicates=(denied,)))), FULL_STOP)


def _has_two_readings(clause: Clause) -> bool:
    """ "You hit a car" has two tenses, and "You have checked baggage" two verbs."""
    predicate = clause.predicates[0]
    verbs, objects = predicate.verbs, [one for one in predicate.conjuncts[0] if one.is_object]
    if (
        not verbs.lead
        and not verbs.past
        and clause.subject.agreement is not Agreement.THIRD_SINGULAR
    ):
        return verb_lemma(verbs.lemma, Form.PAST) == verbs.lemma
    is_bare = bool(objects) and folded(objects[0].symbols[0].text) not in _NO_NOUNS
    is_perfect = verbs.lead == ("have",) and not clause.subject.contracted
    return (
        is_perfect and is_bare and verbs.word.endswith(("ed", "en", "id")) and verbs.lemma != "be"
    )


def _without_affirmations(symbols: Symbols) -> Symbols:
    """Those among the verbs or at the end. "too young" and "still water" say something."""

    def affirms(place: int) -> bool:
        word = folded(symbols[place].text)
        if word not in _ONLY_OF_A_YES or not place:
            return False
        before = folded(symbols[place - 1].text)
        by_verb = before in lexicon.PERSONAL_PRONOUNS | lexicon.AUXILIARIES or "'" in before
        is_verb_itself = before in lexicon.FORMS_OF_HAVE and word == "still"
        return place == len(symbols) - 2 or (word != "too" and by_verb and not is_verb_itself)

    return tuple(symbol for place, symbol in enumerate(symbols) if not affirms(place))
