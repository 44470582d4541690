"""Puts the complements of two clauses behind one verb, in the order that English gives them."""

from collections.abc import Sequence
from itertools import combinations, pairwise

from nlg_server.config.schema import Kind
from nlg_server.planning.english.clauses import Complement, Complements, key_of
from nlg_server.planning.english.noun_phrases import head_noun, merge_noun_phrases
from nlg_server.realization.inflection import singular
from nlg_server.realization.symbols import Word
from nlg_server.realization.vocabulary import DURATIONS

_MOST_IN_A_STATEMENT = 6
_MOST_VALUES_IN_A_QUESTION = 3
_WHEN = (Kind.DATE, Kind.TIME)
_WHERE = (Kind.PLACE, Kind.NAME)
_STARTS = frozenset({"from", "after", "since"})
_ENDS = frozenset({"to", "until", "till", "through", "before"})


def merge_complements(first: Complements, second: Complements) -> Complements | None:
    """ "at {time}" + "{origin}" -> "{origin} at {time}". None where a role would be blurred."""
    merged = list(first)
    unshared = list(first)
    added: list[Complement] = []
    for complement in second:
        for own in unshared:
            if (joint := merge_noun_phrases(own, complement)) is not None:
                merged[merged.index(own)] = joint
                unshared.remove(own)
                break
        else:
            added.append(complement)
    # Words that only one clause has would come to qualify the other's values as well.
    if any(complement.kind is None for complement in (*unshared, *added)):
        return None
    return add_complements(merged, added)


def add_complements(own: Sequence[Complement], added: Sequence[Complement]) -> Complements | None:
    if any(_clash(one, other) for one in own for other in added):
        return None
    ordered = _in_order(own, added)
    return ordered if _reads_well(ordered) else None


def coordinate_alike(first: Complements, second: Complements) -> Complements | None:
    """ "for {a} adults" + "for {c} children" -> "for {a} adults and {c} children"."""
    if not second or first[:-1] != second[:-1] or len(first) != len(second):
        return None
    one, other = first[-1], second[-1]
    if one.preposition != other.preposition or one.wh or other.wh or "and" in key_of(one.symbols):
        return None
    nouns = {head_noun(one.symbols, one.kind), head_noun(other.symbols, other.kind)}
    counts = one.kind is other.kind is Kind.COUNT and len(nouns - {None}) == 2
    if not (counts and one.preposition in {"for", "with"}):
        return None
    return (*first[:-1], one._replace(symbols=(*one.symbols, Word("and"), *other.symbols)))


def _is_duration(complement: Complement) -> bool:
    noun = head_noun(complement.symbols, complement.kind)
    return complement.kind is Kind.COUNT and noun in DURATIONS


def _clash(one: Complement, other: Complement) -> bool:
    """Whether the two would compete for one role."""
    if one.is_object and other.is_object:
        return True
    if one.kind is other.kind and one.kind in _WHEN:
        prepositions = {one.preposition, other.preposition}
        return not (prepositions & _STARTS and prepositions & _ENDS)
    if one.preposition != other.preposition or not one.preposition:
        return False
    # "at the Ritz at 9" is clear, and so is "for 2 people for 3 nights".
    says_when = [each.kind in _WHEN or _is_duration(each) for each in (one, other)]
    return says_when[0] == says_when[1]


def _rank(complement: Complement) -> float:
    preposition, kind = complement.preposition, complement.kind
    if complement.is_object or kind is None:
        return 0
    if kind in _WHEN:
        return (7 if kind is Kind.DATE else 8) + (preposition in _ENDS) / 2
    if _is_duration(complement):
        return 6
    if preposition == "from" or not preposition:
        return 2
    if preposition == "to" or (preposition == "for" and kind is Kind.PLACE):
        return 3
    if preposition == "for":
        return 3.6 if kind is Kind.COUNT else 3.3
    if kind in _WHERE:
        return 4 if preposition == "at" else 5
    return 5.5 if preposition in {"by", "in", "using", "via"} else 1


def _in_order(first: Sequence[Complement], second: Sequence[Complement]) -> Complements:
    """Interleave by rank, never changing the order that the designer gave within a clause."""
    ordered = [one for one in (*first, *second) if one.wh and not one.stranded]
    queues = [[one for one in side if one.symbols or one.stranded] for side in (first, second)]
    while all(queues):
        ordered.append(min(queues, key=lambda queue: _rank(queue[0])).pop(0))
    ordered += queues[0] + queues[1]
    # "Where are you flying to from Oslo?" and "Where are you flying to Rome from?"
    for place, (one, following) in enumerate(pairwise(ordered)):
        route = (one.preposition, following.preposition) == ("from", "to")
        if route and one.stranded != following.stranded:
            ordered[place : place + 2] = following, one
            break
    return tuple(ordered)


def _reads_well(complements: Complements) -> bool:
    gaps = [one for one in complements if one.wh]
    values = [one for one in complements if one.symbols and one.kind is not None]
    if not gaps:
        return len(complements) <= _MOST_IN_A_STATEMENT
    return (
        len(values) <= _MOST_VALUES_IN_A_QUESTION
        and all(_can_ask_beside(gap, value) for gap in gaps for value in values)
        and all(_can_ask_together(*pair) for pair in combinations(gaps, 2))
        and not (any(gap.stranded for gap in gaps) and sum(not v.is_object for v in values) > 1)
    )


def _can_ask_beside(gap: Complement, value: Complement) -> bool:
    """Whether the value leaves the question open: not "When do you leave at 9?"."""
    wh = key_of(gap.wh)
    if _answers(wh, value):
        return False
    if {gap.preposition, value.preposition} == {"from", "to"}:
        return gap.kind not in _WHEN
    if gap.stranded:
        narrows = gap.kind is Kind.NAME and value.kind is Kind.PLACE and value.preposition == "in"
        return value.is_object or value.kind in _WHEN or _is_duration(value) or narrows
    if gap.kind is Kind.DATE or wh in {"when", "how long"}:
        return value.kind is not Kind.TIME and (
            value.kind is not Kind.DATE or gap.kind is Kind.TIME
        )
    if wh == "where":
        return value.kind not in _WHERE or (gap.kind is Kind.NAME and value.preposition == "in")
    # "Why are you sending $50?" and "How are you paying $50?" question the value itself.
    return wh != "why" and not (wh == "how" and value.is_object)


def _answers(wh: str, value: Complement) -> bool:
    """Not "How do you pay by card?" or "How many hours do you work from 9 to 5?"."""
    if wh == "how":
        return value.preposition in {"by", "in", "using", "via", "with"}
    sets_a_span = _is_duration(value) or (value.kind in _WHEN and value.preposition in _ENDS)
    return sets_a_span and (wh == "how long" or singular(wh.split()[-1]) in DURATIONS)


def _can_ask_together(one: Complement, other: Complement) -> bool:
    if one.stranded and other.stranded:
        return key_of(one.wh) == key_of(other.wh)
    distinct = key_of(one.wh) != key_of(other.wh)
    return distinct and not any(gap.stranded or gap.is_object for gap in (one, other))
