"""The rules that join two sentences. Each gives the result, or None to decline.

The first of the two is never a question unless the second is one too.
"""

from collections.abc import Iterator, Mapping

from nlg_server.config.schema import Kind
from nlg_server.planning.english import lexicon
from nlg_server.planning.english.clauses import (
    Clause,
    Complement,
    Complements,
    Predicate,
    Sentence,
    VerbGroup,
    key_of,
)
from nlg_server.planning.english.complements import (
    add_complements,
    coordinate_alike,
    merge_complements,
)
from nlg_server.planning.english.covering import Coverings
from nlg_server.planning.english.noun_phrases import head_noun
from nlg_server.realization.inflection import Form, singular
from nlg_server.realization.symbols import Attribute

Joined = tuple[Sentence, ...] | None

_MOST_CONJUNCTS = 3
_MOST_COMPLEMENTS_IN_A_SENTENCE = 7
_WHEN = (Kind.DATE, Kind.TIME)


def conjoin(first: Sentence, second: Sentence) -> Joined:
    """JO1. "You leave at 9." + "Your bike is free." -> "You leave at 9 and your bike is free."

    English cannot link a statement to a question, so there "And" opens the question.
    """
    if first.question != second.question:
        return (first, second._replace(additive=True)) if _is_one_plain_clause(second) else None
    if not (_is_one_plain_clause(first) and _is_one_plain_clause(second)):
        return None
    one, other = first.clause, second.clause
    if not first.question and not (one and one.predicates[0].open):
        return None
    if one and other and not one.question and one.subject.key == other.subject.key:
        verbs = one.predicates[0].verbs, other.predicates[0].verbs
        if verbs[0].sense == verbs[1].sense != "be":
            return None  # Not "It includes tea and it includes cake."
    return (_sentence(first, second)._replace(clauses=first.clauses + second.clauses),)


def share_subject(first: Sentence, second: Sentence) -> Joined:
    """JO2. "You leave at 9." + "You need 2 seats." -> "You leave at 9 and need 2 seats."

    Before a question the statement becomes a participle: "Leaving at 9, when do you arrive?".
    """
    pair = _with_same_subject(first, second)
    if pair is None or pair[0].subject.key == "there":
        return None
    one, other = pair
    predicates = one.predicates + other.predicates
    if one.question != other.question:
        if len(predicates) > 2 or not _can_lead_in(*predicates) or one.subject.key != "you":
            return None
        return (_sentence(first, second)._replace(lead_in=predicates[0]),)
    can_share = _ask_the_same if one.question else _can_be_listed
    if not can_share(predicates):
        return None
    return (_sentence(first, second, one._replace(predicates=predicates)),)


def share_verb(first: Sentence, second: Sentence) -> Joined:
    """JO3. "You leave Oslo." + "What day do you leave?" -> "What day do you leave Oslo?"."""
    for clause, place, one, other in _predicate_pairs(first, second):
        # "What time should we come?" is about the same event as "We'll come on Friday."
        offers = second.question and other.verbs.lead in {("should",), ("shall",)}
        if not _same_verb(one.verbs, other.verbs._replace(lead=()) if offers else other.verbs):
            continue
        conjuncts = _merge_conjuncts(clause, one, other)
        verbs = other.verbs if first.question != second.question else one.verbs
        if conjuncts and (joint := _replaced(clause, place, Predicate(verbs, conjuncts))):
            return (_sentence(first, second, joint),)
    return None


def share_noun(first: Sentence, second: Sentence, nouns: Mapping[str, str]) -> Joined:
    """ "You want a table." + "The table is for 2." -> "You want a table for 2."

    `nouns` says what a slot's value is, so that "The hotel is in Oslo" can tell of "the Ritz".
    """
    if second.question or not (first.clause and second.clause):
        return None
    for host, guest in ((first.clause, second.clause), (second.clause, first.clause)):
        noun, phrases = _described_noun(guest)
        for place, predicate in enumerate(host.predicates if noun else ()):
            # With other verbs the phrase could tell of the act: "cancel a table on Friday".
            takes_it = is_wish(predicate.verbs) or predicate.verbs.lemma in lexicon.VERBS_OF_BOOKING
            own = predicate.conjuncts[0]
            if not (takes_it and predicate.open and len(predicate.conjuncts) == 1):
                continue
            named = any(noun == _noun_of(complement, nouns) for complement in own)
            merged = add_complements(own, phrases) if named else None
            joint = merged and _replaced(host, place, predicate._replace(conjuncts=(merged,)))
            if joint:
                return (_sentence(first, second, joint),)
    return None


def _described_noun(clause: Clause) -> tuple[str | None, Complements]:
    """The noun and the phrases of "The table is for 2 at 7"."""
    predicate, subject = clause.predicates[0], clause.subject.key.split()
    phrases = predicate.conjuncts[0]
    verbs = predicate.verbs
    is_plain = _is_simple(clause) and predicate.open and verbs.lemma == "be" and verbs.states_a_plan
    if is_plain and len(subject) == 2 and subject[0] in {"the", "your"} and phrases:
        return (singular(subject[1]) if all(one.preposition for one in phrases) else None), phrases
    return None, ()


def _noun_of(complement: Complement, nouns: Mapping[str, str]) -> str | None:
    only = complement.symbols[0] if len(complement.symbols) == 1 else None
    if isinstance(only, Attribute):
        return nouns.get(only.name)
    return head_noun(complement.symbols, complement.kind)


def merge_subjects(
    first: Sentence, second: Sentence, coverings: Coverings, twins: Mapping[str, str]
) -> Joined:
    """JO4. "You board at Oslo." + "I board at Oslo." -> "We board at Oslo."

    `twins` maps a slot to another that holds the same value. The paper has no form for a
    statement and a question, as the subject of one would answer the other.
    """
    one, other = first.clause, second.clause
    if (
        not (one and other)
        or one.question != other.question
        or one.subject.key == other.subject.key
    ):
        return None
    said = [distributed_predicate(clause, twins) for clause in (one, other)]
    if said[0] is None or said[0] != said[1]:
        return None
    subject = coverings.subject_for(one.subject, other.subject)
    return (_sentence(first, second, one._replace(subject=subject)),) if subject else None


def cover_verbs(first: Sentence, second: Sentence, coverings: Coverings) -> Joined:
    """JO5. "You leave Oslo." + "You go to Rome." -> "You travel from Oslo to Rome."."""
    for clause, place, one, other in _predicate_pairs(first, second):
        simple = len(one.conjuncts) == len(other.conjuncts) == 1
        if not (simple and one.verbs.states_a_plan and other.verbs.states_a_plan):
            continue
        sources = {each.source[0] for each in one.conjuncts[0] + other.conjuncts[0]}
        if len(sources) < 2 or not (one.conjuncts[0] and other.conjuncts[0]):
            continue
        asks_alone = first.question != second.question
        prefer_second = asks_alone or (other.verbs.progressive and not one.verbs.lead)
        verbs = other.verbs if prefer_second else one.verbs
        for covering in coverings.verbs:
            left = covering.restate(one.conjuncts[0])
            right = left and covering.restate(other.conjuncts[0])
            if left and right and (merged := merge_complements(left, right)):
                predicate = Predicate(verbs.with_verb(covering.lemma), (merged,))
                if joint := _replaced(clause, place, predicate):
                    return (_sentence(first, second, joint),)
    return None


def distributed_predicate(clause: Clause, twins: Mapping[str, str]) -> tuple[object, ...] | None:
    """What a clause says of its subject, if it would hold of each member of a plural subject.

    "cost $5" would not: two tickets that cost $5 may cost that together.
    """
    predicate = clause.predicates[0]
    complements = predicate.conjuncts[0]
    if not (_is_simple(clause) and predicate.open and complements):
        return None
    if any(one.is_object or one.kind in (Kind.COUNT, Kind.MONEY) for one in complements):
        return None
    return predicate.verbs, *(
        (
            one.preposition,
            key_of(one.wh),
            *(twins.get(s.name, s.name) if type(s) is Attribute else s.text for s in one.symbols),
        )
        for one in complements
    )


def _sentence(first: Sentence, second: Sentence, clause: Clause | None = None) -> Sentence:
    return second._replace(
        clauses=(clause,) if clause else second.clauses,
        slots=first.slots | second.slots,
        refers_back=first.refers_back or (second.refers_back and first.focus is None),
        focus=second.focus or first.focus,
        names_topic=first.names_topic or second.names_topic,
        acknowledged=first.acknowledged or second.acknowledged,
    )


def _has_and(predicate: Predicate) -> bool:
    complements = predicate.conjuncts[0]
    return (
        len(predicate.conjuncts) > 1
        or sum(bool(one.wh) for one in complements) > 1
        or any(symbol.text == "and" for one in complements for symbol in one.symbols)
    )


def _is_simple(clause: Clause) -> bool:
    return len(clause.predicates) == 1 and not _has_and(clause.predicates[0])


def _is_one_plain_clause(sentence: Sentence) -> bool:
    only = sentence.clauses[0]
    if len(sentence.clauses) > 1 or sentence.lead_in:
        return False
    if isinstance(only, Clause):
        return _is_simple(only) and " and " not in only.subject.key
    return only.conjoinable


def _with_same_subject(first: Sentence, second: Sentence) -> tuple[Clause, Clause] | None:
    one, other = first.clause, second.clause
    if one is None or other is None or one.subject.key != other.subject.key:
        return None
    kept_apart = first.acknowledged and second.question
    return None if kept_apart else (one, other)


def _predicate_pairs(
    first: Sentence, second: Sentence
) -> Iterator[tuple[Clause, int, Predicate, Predicate]]:
    """Each way to merge the second's predicate into one of the first's, with the host clause."""
    pair = _with_same_subject(first, second)
    if pair is None or len(pair[1].predicates) > 1 or not pair[1].predicates[0].open:
        return
    one, other = pair
    if other.question and len(one.predicates) > 1:
        return
    for place, predicate in enumerate(one.predicates):
        if predicate.open:
            yield other if other.question else one, place, predicate, other.predicates[0]


def _replaced(clause: Clause, place: int, predicate: Predicate) -> Clause | None:
    predicates = (*clause.predicates[:place], predicate, *clause.predicates[place + 1 :])
    if len(predicates) > 1 and not _can_be_listed(predicates):
        return None
    return clause._replace(predicates=predicates)


def is_wish(verbs: VerbGroup) -> bool:
    """ "want", "need" and "would like", which a designer uses for one another."""
    plain = not (verbs.past or verbs.negated or verbs.particle)
    return plain and (*verbs.lead, verbs.lemma) in {("want",), ("need",), ("would", "like")}


def _same_verb(one: VerbGroup, other: VerbGroup) -> bool:
    if one.sense != other.sense:
        return is_wish(one) and is_wish(other)
    if one.frame == other.frame:
        return True
    return one.lemma in lexicon.EVENT_VERBS and one.states_a_plan and other.states_a_plan


def _merge_conjuncts(
    clause: Clause, one: Predicate, other: Predicate
) -> tuple[Complements, ...] | None:
    if len(other.conjuncts) > 1 or (clause.question and len(one.conjuncts) > 1):
        return None
    added = other.conjuncts[0]
    if _would_ask_why(one.conjuncts[0], added):
        return None
    is_copula = one.verbs.lemma == "be" and clause.subject.key != "there"
    for place, own in enumerate(one.conjuncts):
        # Among several objects a phrase belongs only with the one that it names.
        if not (own and added) or (len(one.conjuncts) > 1 and not added[0].is_object):
            continue
        merged = merge_complements(own, added) or coordinate_alike(own, added)
        if merged and not (is_copula and _overloads_copula(clause, own, added, merged)):
            return (*one.conjuncts[:place], merged, *one.conjuncts[place + 1 :])
    lists = clause.subject.key == "there" or one.verbs.lemma in lexicon.VERBS_OF_LISTING
    if not lists or one.verbs.particle not in {"", "up"}:
        return None
    if clause.question:
        return _ask_for_both(one.conjuncts[0], added)
    return _list_objects((*one.conjuncts, added))


def _would_ask_why(own: Complements, added: Complements) -> bool:
    """ "What are you paying for?" must not become "What are you paying $5 for?"."""
    asks = any(
        one.stranded and (one.preposition, key_of(one.wh)) == ("for", "what") for one in added
    )
    return asks and any(one.is_object for one in own)


def _overloads_copula(
    clause: Clause, own: Complements, added: Complements, merged: Complements
) -> bool:
    """Not "You are 30 from Oslo", nor "Who is the ride for to Oslo?"."""
    if len(merged) == len(own) == len(added):
        return False
    of_a_person = clause.subject.key in lexicon.PERSONAL_PRONOUNS - {"it"}
    return of_a_person or any(
        one.is_object or one.stranded or one.preposition == "about" for one in merged
    )


def _list_objects(conjuncts: tuple[Complements, ...]) -> tuple[Complements, ...] | None:
    """ "2 tickets" + "good seats" -> "2 tickets and good seats"."""
    if len(conjuncts) > _MOST_CONJUNCTS or not all(map(_names_a_thing, conjuncts)):
        return None
    nouns = [head_noun(each[0].symbols, each[0].kind) for each in conjuncts]
    counted = all(each[0].kind is Kind.COUNT for each in conjuncts)
    if not counted and any(noun and nouns.count(noun) > 1 for noun in nouns):
        return None
    # "a {animal}" may be one of the "{count} pets".
    has_count = any(each[0].kind is Kind.COUNT for each in conjuncts)
    if has_count and any(map(_is_one_of_unknown_kind, conjuncts)):
        return None
    # "a pizza" and "ham on your pizza" are not two things.
    texts = [" ".join(key_of(one.symbols) for one in each).split() for each in conjuncts]
    if any(
        noun in words[1:] and noun != own
        for noun in nouns
        for words, own in zip(texts, nouns, strict=True)
    ):
        return None
    # A phrase at the very end would seem to hold for every object before it.
    # An amount at the start would too: "10 GB of data and roaming".
    return tuple(
        sorted(conjuncts, key=lambda each: (len(each) == 1, " of " in key_of(each[0].symbols)))
    )


def _is_one_of_unknown_kind(complements: Complements) -> bool:
    symbols = complements[0].symbols
    return symbols[0].text in ("a", "an") and isinstance(symbols[-1], Attribute)


def _names_a_thing(complements: Complements) -> bool:
    if not complements or not complements[0].is_object:
        return False
    words = key_of(complements[0].symbols).split()
    vague = words[0] in lexicon.OBJECT_PRONOUNS or (complements[0].kind is None and words[0] != "a")
    # "a haircut and Maria" would make a thing of a person, place or time.
    is_bare_name = len(words) == 1 and complements[0].kind not in (Kind.TEXT, None)
    is_rate = not {"a", "per"}.isdisjoint(words[1:])  # "{dose} a day"
    return not (vague or is_bare_name or is_rate or "and" in words)


def _ask_for_both(one: Complements, other: Complements) -> tuple[Complements, ...] | None:
    """ "What size do you want?" + "What crust ...?" -> "What size and what crust do you want?"."""
    gaps = (*one, *other)
    if len(gaps) != 2 or not all(len(gap.wh) > 1 and gap.is_object for gap in gaps):
        return None
    alike = gaps[0].wh[0].text == gaps[1].wh[0].text and key_of(gaps[0].wh) != key_of(gaps[1].wh)
    return (gaps,) if alike else None


def _can_be_listed(predicates: tuple[Predicate, ...]) -> bool:
    """Whether one subject can carry these predicates with no verb reaching into the next."""
    leads = {each.verbs.frame for each in predicates}
    size = sum(len(each.conjuncts[0]) for each in predicates)
    if len(predicates) > _MOST_CONJUNCTS or size > _MOST_COMPLEMENTS_IN_A_SENTENCE:
        return False
    if any(each.verbs.negated or _has_and(each) for each in predicates) or (
        len(predicates) > 2 and len(leads) > 1
    ):
        return False
    return all(
        earlier.open and _can_follow(earlier.verbs, later)
        for place, earlier in enumerate(predicates[:-1])
        for later in predicates[place + 1 :]
    )


def _can_follow(earlier: VerbGroup, later: Predicate) -> bool:
    verbs = later.verbs
    if (earlier.sense == verbs.sense != "be") or (is_wish(earlier) and is_wish(verbs)):
        # "want a pizza and want it at 7" is fine; "send $5 and send money to Al" is two payments.
        first = later.conjuncts[0][:1]
        return bool(first) and key_of(first[0].symbols) in lexicon.OBJECT_PRONOUNS
    # After "want to leave at 9 and", a bare "arrive" would turn into a wish too.
    takes_bare_verb = bool(earlier.lead) and earlier.form is Form.BASE
    return not takes_bare_verb or bool(verbs.lead) or verbs.lemma in {"be", "need", "want"}


def _gap(predicate: Predicate) -> Complement | None:
    gaps = [one for one in predicate.conjuncts[0] if one.wh]
    return gaps[0] if len(gaps) == 1 else None


def _ask_the_same(predicates: tuple[Predicate, ...]) -> bool:
    """ "What time do you leave?" and "What time do you arrive?" differ in their main verb alone."""
    if len(predicates) != 2:
        return False
    one, other = predicates
    gap, other_gap = _gap(one), _gap(other)
    if not (gap and other_gap and one.open and other.open) or "be" in (
        one.verbs.lemma,
        other.verbs.lemma,
    ):
        return False
    asks = [(key_of(each.wh), each.stranded, each.is_object) for each in (gap, other_gap)]
    return (
        one.verbs.frame == other.verbs.frame
        and asks[0] == asks[1]
        and one.verbs.sense != other.verbs.sense
    )


def _can_lead_in(statement: Predicate, question: Predicate) -> bool:
    gap = _gap(question)
    return (
        statement.open
        and statement.verbs.states_a_plan
        and statement.verbs.lemma in lexicon.VERBS_OF_SETTING_OUT
        and question.verbs.lemma in lexicon.MOTION_VERBS - lexicon.VERBS_OF_SETTING_OUT
        and any(one.kind in _WHEN for one in statement.conjuncts[0])
        and gap is not None
        and gap.kind in _WHEN
    )
