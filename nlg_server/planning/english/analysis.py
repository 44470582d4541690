"""Reads a designer's plain sentence as a clause, or says why it must stay whole."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from nlg_server.config.schema import Kind
from nlg_server.planning.english import lexicon
from nlg_server.planning.english.clauses import (
    Clause,
    Complement,
    Complements,
    Predicate,
    VerbGroup,
    Whole,
    key_of,
)
from nlg_server.planning.english.subjects import (
    make_subject,
    question_subject_length,
    statement_subject_length,
)
from nlg_server.planning.english.verb_groups import read_verb_group
from nlg_server.planning.english.words import UnsureError, in_mid_sentence, uncontracted
from nlg_server.realization.inflection import Form, verb_lemma
from nlg_server.realization.symbols import Attribute, Concept, Symbols, folded

_LONGEST_SENTENCE = 30
_SIGNS_IN_PHRASES = frozenset("$€£¥%#-'\u2019s&/")


def analyse_statement(symbols: Symbols, kinds: Mapping[str, Kind]) -> Clause | Whole:
    try:
        body = _body(symbols, ".")
        words = _words(body)
        length = statement_subject_length(body, words)
        if length == len(words):
            raise UnsureError("it has no verb")
        if words[length - 1].endswith("'s"):
            raise UnsureError(f'"{words[length - 1]}" may hold its verb')
        predicate = _predicate(body[length:], kinds)
        if words[length] in lexicon.FORMS_OF_DO and _has_lost_do(predicate.verbs):
            raise UnsureError("it is not clear which word is its verb")
        subject = make_subject(body[:length], words[length])
        contracted = length == 1 and _is_contracted(symbols)
        return Clause(subject._replace(contracted=contracted), (predicate,))
    except UnsureError as unsure:
        return Whole(symbols, str(unsure))


def analyse_question(symbols: Symbols, kinds: Mapping[str, Kind], asked: Kind) -> Clause | Whole:
    try:
        body = _body(symbols, "?")
    except UnsureError as unsure:
        return Whole(symbols, str(unsure))
    try:
        clause = _wh_question(body, kinds, asked)
        return clause._replace(subject=clause.subject._replace(contracted=_is_contracted(symbols)))
    except UnsureError as unsure:
        opening = folded(body[0].text)
        plain = opening in lexicon.WH_WORDS or opening in lexicon.AUXILIARIES
        return Whole(symbols, str(unsure), conjoinable=plain)


def _has_lost_do(verbs: VerbGroup) -> bool:
    """In "You do shift work" it is no helper."""
    return verbs.finite != "do" and not verbs.negated


def _is_contracted(symbols: Symbols) -> bool:
    return "'" in folded(symbols[0].text)


def _words(symbols: Symbols) -> list[str]:
    return [folded(symbol.text) for symbol in symbols]


def _body(symbols: Symbols, final_mark: str) -> Symbols:
    """The sentence less its final mark, provided that it is a single plain clause."""
    if len(symbols) < 3 or symbols[-1].text != final_mark:
        raise UnsureError(f'it is not a full sentence that ends in "{final_mark}"')
    if len(symbols) > _LONGEST_SENTENCE:
        raise UnsureError("it is very long")
    body = in_mid_sentence(uncontracted(symbols[:-1]))
    fronted = 2 if folded(body[0].text) in lexicon.PREPOSITIONS else 1
    for place, (symbol, word) in enumerate(zip(body, _words(body), strict=True)):
        if isinstance(symbol, Concept):
            raise UnsureError(f"it holds the grammar rule {symbol.text}")
        if word in {".", "?", "!"}:
            raise UnsureError("it is more than one sentence")
        if not (word[0].isalnum() or isinstance(symbol, Attribute) or word in _SIGNS_IN_PHRASES):
            raise UnsureError(f'it holds "{word}"')
        is_question_word = final_mark == "?" and place < fronted and word in lexicon.WH_WORDS
        if word in lexicon.CLAUSE_LINKS and not is_question_word:
            raise UnsureError(f'"{word}" may link it to more than it should once it is joined')
        if word in lexicon.SCOPED_WORDS:
            raise UnsureError(f'"{word}" might come to cover the sentence joined to it')
    return body


def _wh_question(body: Symbols, kinds: Mapping[str, Kind], asked: Kind) -> Clause:
    words = _words(body)
    fronted = words[0] if words[0] in lexicon.PREPOSITIONS else ""
    if words[bool(fronted)] not in lexicon.WH_WORDS:
        raise UnsureError("it does not open with a question word")
    at = next((at for at, word in enumerate(words) if word in lexicon.AUXILIARIES), None)
    if at is None:
        raise UnsureError("its question word is its subject")
    end = at + 1 + question_subject_length(words[at], words[at + 1 :])
    predicate = _predicate((body[at], *body[end:]), kinds)
    if words[at] not in lexicon.FORMS_OF_DO and not predicate.verbs.inverts:
        raise UnsureError("its question word is its subject")
    if end == len(body) and words[at] not in lexicon.FORMS_OF_BE:
        raise UnsureError("it has no main verb")
    complements = predicate.conjuncts[0]
    gap = Complement(fronted, (), asked, (predicate.verbs.sense, fronted), wh=body[:at])
    stranded = [one for one in complements if not one.symbols]
    if stranded and not fronted and len(stranded) == 1:
        filled = stranded[0]._replace(kind=asked, wh=gap.wh, stranded=True)
        complements = tuple(one if one.symbols else filled for one in complements)
    elif stranded:
        raise UnsureError("its prepositions are not clear")
    else:
        has_object = any(one.is_object for one in complements)
        is_object = not (fronted or has_object or _asks_adverbially(gap.wh, predicate.verbs))
        complements = (*complements, gap._replace(is_object=is_object))
    subject = make_subject(body[at + 1 : end], words[at])
    return Clause(subject, (predicate._replace(conjuncts=(complements,)),), question=True)


def _asks_adverbially(wh: Symbols, verbs: VerbGroup) -> bool:
    """True of "What time do you leave?", but not of "What time do you prefer?"."""
    return key_of(wh) in lexicon.ADVERBIAL_QUESTIONS and verbs.lemma not in lexicon.VERBS_OF_LISTING


def _predicate(symbols: Symbols, kinds: Mapping[str, Kind]) -> Predicate:
    verbs, length = read_verb_group(_words(symbols))
    complements = _complements(symbols[length:], verbs, kinds)
    tail = pairwise(["", *_words(symbols[length:])])
    if any(word in lexicon.AUXILIARIES and before != "to" for before, word in tail):
        raise UnsureError("it seems to hold a second clause")
    understood = all(_is_plain(complement, verbs, kinds) for complement in complements)
    return Predicate(verbs, (complements,), open=understood and not verbs.negated)


def _complements(tail: Symbols, verbs: VerbGroup, kinds: Mapping[str, Kind]) -> Complements:
    """Split at prepositions. A phrase with no value stays with the one that it follows."""
    complements: list[Complement] = []
    for phrase in _phrases(tail):
        preposition = folded(phrase[0].text) if _is_preposition(phrase, 0) else ""
        symbols = phrase[1:] if preposition else phrase
        kind = next((kinds[one.slot] for one in symbols if isinstance(one, Attribute)), None)
        if kind is None and symbols and complements and complements[-1].symbols:
            complements[-1] = complements[-1]._replace(symbols=complements[-1].symbols + phrase)
        else:
            says_when = kind in (Kind.DATE, Kind.TIME) and len(symbols) == 1
            is_object = not preposition and not (says_when and verbs.lemma in lexicon.MOTION_VERBS)
            source = (verbs.sense, preposition)
            complements.append(Complement(preposition, symbols, kind, source, is_object=is_object))
    return tuple(complements)


def _is_preposition(symbols: Symbols, place: int) -> bool:
    return symbols[place].text in lexicon.PREPOSITIONS and bool(symbols[place].space)


def _phrases(tail: Symbols) -> Sequence[Symbols]:
    starts = [at for at in range(len(tail)) if at == 0 or _is_preposition(tail, at)]
    return [tail[start:end] for start, end in zip(starts, [*starts[1:], len(tail)], strict=False)]


def _is_plain(complement: Complement, verbs: VerbGroup, kinds: Mapping[str, Kind]) -> bool:
    """Whether it is a noun phrase that other complements can safely stand beside."""
    words = _words(complement.symbols)
    if lexicon.NEGATIVES.intersection([complement.preposition, *words]):
        return False
    # "You want to {action}" and "You want us to call" hold verbs of their own.
    chained = verbs.lemma in lexicon.CHAINING_VERBS - {"go"}
    if chained and complement.preposition == "to" and complement.kind is Kind.TEXT:
        return False
    phrase = f"{complement.preposition} {key_of(complement.symbols)}".split()
    pairs = pairwise(phrase)
    if complement.kind is not None and any(
        word == "to" and verb_lemma(following, Form.BASE) for word, following in pairs
    ):
        return False
    # "the rent every {period}" is two phrases, and others would have to come between them.
    if {"every", "each"}.intersection(words[1:]):
        return False
    # In "a table {date}" the value is a complement of its own, with no preposition to show it.
    return not any(
        isinstance(symbol, Attribute)
        and kinds[symbol.slot] in (Kind.DATE, Kind.TIME)
        and words[place - 1] not in lexicon.DETERMINERS
        for place, symbol in enumerate(complement.symbols)
        if place
    )
