"""Turns clauses back into words, with agreement, do-support and fronted question words.

Where the built-in grammar has other words for the same thing, it leaves a concept in their place.
"""

from collections.abc import Sequence

from nlg_server.config.schema import Kind
from nlg_server.planning.english import lexicon
from nlg_server.planning.english.clauses import (
    Agreement,
    Clause,
    Complements,
    Predicate,
    Sentence,
    Subject,
    VerbGroup,
    Whole,
    key_of,
)
from nlg_server.planning.english.joins import is_wish
from nlg_server.planning.english.pronouns import with_object_pronouns
from nlg_server.planning.english.words import contracted, in_mid_sentence
from nlg_server.realization.inflection import Form, conjugate
from nlg_server.realization.symbols import Concept, Symbol, Symbols, Word

COMMA = Word(",", "")
FULL_STOP = Word(".", "")
_QUESTION_MARK = Word("?", "")
_AND = Word("and")

_STATEMENT_OPENINGS = {
    "you are": "<YOU_ARE>",
    "you will": "<YOU_WILL>",
    "you want": "<YOU_WANT>",
    "you would like": "<YOU_WOULD_LIKE>",
    "it is": "<IT_IS>",
}
_QUESTION_WORDS = {"what kind of": "<WHAT_KIND>", "what type of": "<WHAT_TYPE>"}
_WHEN_WORDS = {"what day": "<WHAT_DAY>", "what date": "<WHAT_DATE>", "what time": "<WHAT_TIME>"}
_ONLY_WHICH = frozenset({"one", "ones", "way", "side", "end", "half", "hand", "direction"})
_ARTICLES = {"a": "<A_OR_THE>", "an": "<AN_OR_THE>"}
_NEGATIONS = {"am": "am not", "can": "can't", "will": "won't", "may": "may not"}


def capitalised(symbols: Symbols) -> Symbols:
    first = symbols[0]
    if isinstance(first, Concept):
        first = first._replace(capital=True)
    elif isinstance(first, Word):
        first = first._replace(text=first.text[0].upper() + first.text[1:])
    return (first, *symbols[1:])


def linearize(sentences: Sequence[Sentence], *, opens: bool = True) -> Symbols:
    """The sentences in a row. Unless the first `opens` a sentence, it starts in lower case."""
    symbols: list[Symbol] = []
    topic = None
    for sentence in with_object_pronouns(sentences):
        only = sentence.clauses[0]
        after_statement = bool(symbols) and symbols[-1].text != "?"
        additive = sentence.additive and after_statement
        if len(sentence.clauses) == 1 and isinstance(only, Whole):
            own = in_mid_sentence(only.symbols) if additive or not (opens or symbols) else None
            symbols += (*[Word("And")] * additive, *(own or only.symbols))
        else:
            words = (*[_AND] * additive, *_sentence(sentence, topic))
            symbols += capitalised(words) if opens or symbols else words
        subjects = {each.subject.key if type(each) is Clause else None for each in sentence.clauses}
        topic = subjects.pop() if len(subjects) == 1 else None
    return tuple(symbols)


def _sentence(sentence: Sentence, topic: str | None) -> Symbols:
    symbols: list[Symbol] = []
    if sentence.lead_in:
        symbols += (*participle(sentence.lead_in), COMMA)
    for place, clause in enumerate(sentence.clauses):
        if place:
            symbols += (COMMA, _AND) if sentence.question else (_AND,)
        if isinstance(clause, Whole):
            symbols += in_mid_sentence(clause.symbols[:-1])
            topic = None
            continue
        # "What time is it?" would no longer ask about the subject.
        asks_the_time = clause.question and clause.predicates[0].verbs.lemma == "be"
        repeated = clause.subject.key == topic and not asks_the_time
        topic = clause.subject.key
        if repeated and clause.subject.pronoun:
            pronoun = clause.subject.pronoun
            clause = clause._replace(
                subject=clause.subject._replace(symbols=(Word(pronoun),), key=pronoun)
            )
        symbols += _question(clause) if clause.question else _with_opening_concept(clause)
    return (*symbols, _QUESTION_MARK if sentence.question else FULL_STOP)


def _shares_lead(clause: Clause) -> bool:
    """Whether "are" or "want to" is said once for all the predicates."""
    verbs = clause.predicates[0].verbs
    return bool(verbs.lead) and all(each.verbs.frame == verbs.frame for each in clause.predicates)


def statement(clause: Clause) -> Symbols:
    first, *others = clause.predicates
    shares_lead = _shares_lead(clause)
    parts = [(*_agreeing(first.verbs, clause.subject), *objects(first))]
    for each in others:
        verbs = _main_verb(each.verbs) if shares_lead else _agreeing(each.verbs, clause.subject)
        parts.append((*verbs, *objects(each)))
    return (*clause.subject.symbols, *_listed(parts))


def _with_opening_concept(clause: Clause) -> Symbols:
    symbols = statement(clause)
    # "You'd like a cab and have 2 bags" could be read as a wish for the bags.
    keeps_want = len(clause.predicates) > 1 and not _shares_lead(clause)
    for length in (3, 2):
        concept = _STATEMENT_OPENINGS.get(key_of(symbols[:length]))
        if concept and len(symbols) > length and not (keeps_want and concept == "<YOU_WANT>"):
            return (Concept(concept), *symbols[length:])
    if clause.subject.contracted and len(symbols) > 2 and clause.predicates[0].verbs.inverts:
        return contracted(symbols)
    return symbols


def _question(clause: Clause) -> Symbols:
    first = clause.predicates[0]
    verbs, subject = first.verbs, clause.subject
    if verbs.inverts:
        auxiliary, rest = verbs.finite, _verb_words(verbs)[1:]
    else:
        auxiliary, rest = "do", _verb_words(verbs)
    inverted = (*_finite(auxiliary, verbs, subject), *subject.symbols, *rest)
    if key_of(inverted[:3]) == "do you want":
        inverted = (Concept("<DO_YOU_WANT>"), *inverted[3:])
    elif (
        key_of(inverted[:2]) == "are you"
        and verbs.progressive
        and verbs.sense in lexicon.OWN_DOINGS - {"get"}
    ):
        inverted = (Concept("<ARE_YOU>"), *inverted[2:])
    parts = [(*inverted, *_asked_about(first))]
    parts += [(*_main_verb(each.verbs), *objects(each)) for each in clause.predicates[1:]]
    symbols = (*_question_words(first), *_listed(parts))
    if subject.contracted and len(symbols) > 3:
        return contracted(symbols)
    if key_of(symbols[:2]) == "what is" and len(symbols) > 3:
        return (Concept("<WHAT_IS>"), *symbols[2:])
    return symbols


def _asked_about(predicate: Predicate) -> Symbols:
    """To ask when someone wants "a table" takes the table for granted, so "the" does too."""
    symbols = objects(predicate)
    complements = predicate.conjuncts[0]
    asks_when = all(one.kind in (Kind.DATE, Kind.TIME) for one in complements if one.wh)
    if asks_when and is_wish(predicate.verbs) and symbols and symbols[0].text in _ARTICLES:
        return (Concept(_ARTICLES[symbols[0].text]), *symbols[1:])
    return symbols


def _question_words(predicate: Predicate) -> Symbols:
    gaps = {key_of(one.wh): one for one in predicate.conjuncts[0] if one.wh}
    phrases: list[Symbols] = []
    for key, gap in gaps.items():
        wh = gap.wh
        plain_adverb = not (gap.stranded or gap.is_object or predicate.verbs.lemma == "be")
        if key in _WHEN_WORDS and plain_adverb and len(gaps) == 1:
            wh = (Concept(_WHEN_WORDS[key]),)
        elif concept := _QUESTION_WORDS.get(key_of(wh[:3])):
            wh = (Concept(concept), *wh[3:])
        elif (
            key.startswith("which ")
            and len(wh) == 2
            and len(gaps) == 1
            and wh[1].text not in _ONLY_WHICH
        ):
            wh = (Concept("<WHICH>"), wh[1])
        phrases.append(wh)
    return _listed(phrases)


def _verb_words(verbs: VerbGroup) -> Symbols:
    """The group with its first verb still a lemma."""
    return (*map(Word, verbs.lead), *_main_verb(verbs))


def _main_verb(verbs: VerbGroup) -> Symbols:
    return (Word(verbs.word), Word(verbs.particle)) if verbs.particle else (Word(verbs.word),)


def _agreeing(verbs: VerbGroup, subject: Subject) -> Symbols:
    if verbs.negated and not verbs.inverts:
        return (*_finite("do", verbs, subject), *_verb_words(verbs))
    return (*_finite(verbs.finite, verbs, subject), *_verb_words(verbs)[1:])


def _finite(lemma: str, verbs: VerbGroup, subject: Subject) -> Symbols:
    """The first verb, in agreement with the subject and carrying the tense and any negation."""
    agreement = subject.agreement
    if lemma == "be" and verbs.past:
        word = "were" if agreement is Agreement.PLURAL else "was"
    elif lemma == "be":
        word = {Agreement.FIRST_SINGULAR: "am", Agreement.PLURAL: "are"}.get(agreement, "is")
    elif lemma in lexicon.MODALS:
        word = lemma
    elif verbs.past:
        word = (verbs.written if lemma == verbs.finite else "") or conjugate(lemma, Form.PAST)
    else:
        is_third = agreement is Agreement.THIRD_SINGULAR
        word = conjugate(lemma, Form.THIRD_PERSON) if is_third else lemma
    if verbs.negated:
        word = _NEGATIONS.get(word, f"{word}n't")
    return tuple(map(Word, word.split()))


def participle(predicate: Predicate) -> Symbols:
    """ "want to leave at {time}" -> "leaving at {time}"."""
    verbs = predicate.verbs
    if verbs.form is not Form.GERUND:
        verbs = verbs._replace(word=conjugate(verbs.lemma, Form.GERUND))
    return (*_main_verb(verbs), *objects(predicate))


def objects(predicate: Predicate) -> Symbols:
    """All that follows the verb."""
    return _listed([_complements(conjunct) for conjunct in predicate.conjuncts])


def _complements(complements: Complements) -> Symbols:
    symbols: list[Symbol] = []
    previous_stranded = False
    for one in complements:
        if one.wh and not one.stranded:
            continue
        if one.stranded and previous_stranded:
            symbols.append(_AND)
        if one.preposition:
            symbols.append(Word(one.preposition))
        symbols += one.symbols
        previous_stranded = one.stranded
    return tuple(symbols)


def _listed(parts: Sequence[Symbols]) -> Symbols:
    """ "a and b", or "a, b, and c"."""
    symbols: list[Symbol] = []
    for place, part in enumerate(parts):
        if place and len(parts) > 2:
            symbols.append(COMMA)
        if place and place == len(parts) - 1:
            symbols.append(_AND)
        symbols += part
    return tuple(symbols)
