"""Puts "it" or "them" for an object that the verb before has just named."""

from collections.abc import Iterator, Sequence

from nlg_server.planning.english import lexicon
from nlg_server.planning.english.clauses import Predicate, Sentence, key_of
from nlg_server.realization.symbols import Word


def with_object_pronouns(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """ "We bring the car at 9. Where do we bring the car?" -> "... Where do we bring it?"."""
    named = None
    for sentence in sentences:
        clause = sentence.clause
        # A thing that is the subject would claim the pronoun for itself.
        if clause is None or clause.subject.key not in {"you", "we", "i"}:
            named = None
            yield sentence
            continue
        predicates = []
        for predicate in clause.predicates:
            thing = _thing(predicate)
            predicates.append(_by_pronoun(predicate) if thing and thing == named else predicate)
            named = thing
        yield sentence._replace(clauses=(clause._replace(predicates=tuple(predicates)),))


def _thing(predicate: Predicate) -> str | None:
    """The noun of an object such as "the car", if the predicate has just that one."""
    if not predicate.open or len(predicate.conjuncts) > 1:
        return None
    found = [each for each in predicate.conjuncts[0] if each.is_object]
    words = key_of(found[0].symbols).split() if len(found) == 1 else []
    is_plain = len(words) == 2 and words[0] in {"the", "your"} and lexicon.is_thing(words[1])
    return words[1] if is_plain else None


def _by_pronoun(predicate: Predicate) -> Predicate:
    """A particle follows a pronoun: "pick up the car", but "pick it up"."""
    verbs = predicate.verbs
    pronoun = "them" if lexicon.is_plural_noun(_thing(predicate) or "") else "it"
    symbols = tuple(Word(word) for word in (pronoun, verbs.particle) if word)
    complements = tuple(
        each._replace(symbols=symbols) if each.is_object else each
        for each in predicate.conjuncts[0]
    )
    return Predicate(verbs._replace(particle=""), (complements,))
