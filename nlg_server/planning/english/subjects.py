"""Finds the subject of a clause."""

from collections.abc import Sequence

from nlg_server.planning.english import lexicon
from nlg_server.planning.english.clauses import Agreement, Subject, holds_value, key_of
from nlg_server.planning.english.words import UnsureError, can_be
from nlg_server.realization.inflection import Form, verb_lemma
from nlg_server.realization.symbols import Attribute, Symbols, folded

_LONGEST_SUBJECT = 7
_ONE_WORD_SUBJECTS = lexicon.PERSONAL_PRONOUNS | {"there"}


def statement_subject_length(symbols: Symbols, words: Sequence[str]) -> int:
    """How many words stand before the verb of a statement."""
    if words[0] in _ONE_WORD_SUBJECTS:
        return 1
    if words[0] in lexicon.QUANTIFIERS or not _opens_noun_phrase(symbols, words):
        raise UnsureError("it does not open with a subject that names something")
    first = 2 if words[0] in lexicon.DETERMINERS else 1
    places = range(first, min(len(words), _LONGEST_SUBJECT + 1))
    for place in places:
        if words[place] in lexicon.AUXILIARIES:
            return place
    verbs: list[int] = []
    for place in places:
        if words[place] in lexicon.FUNCTION_WORDS:
            break
        plural = lexicon.is_plural_noun(words[place - 1])
        is_past = words[place].endswith("ed") and verb_lemma(words[place], Form.PAST)
        if is_past or verb_lemma(words[place], Form.BASE if plural else Form.THIRD_PERSON):
            verbs.append(place)
    if not verbs or verbs[1:2] == [verbs[0] + 1]:
        raise UnsureError("it is not clear which word is its verb")
    return verbs[0]


def _opens_noun_phrase(symbols: Symbols, words: Sequence[str]) -> bool:
    if words[0] in lexicon.DETERMINERS or isinstance(symbols[0], Attribute):
        return True
    if words[0] in lexicon.FUNCTION_WORDS or not can_be(words[0], "NOUN") or len(words) < 3:
        return False
    # Only "Order {id} ships ..." and "Delivery is ...": other bare words may be imperatives.
    labelled = isinstance(symbols[1], Attribute) and not lexicon.is_plural_noun(words[2])
    verb = words[2] in lexicon.AUXILIARIES or verb_lemma(words[2], Form.THIRD_PERSON)
    followed_by_value = isinstance(symbols[1], Attribute) and bool(verb)
    return labelled or followed_by_value or words[1] in lexicon.AUXILIARIES


def question_subject_length(auxiliary: str, words: Sequence[str]) -> int:
    """How many of the words after a question's auxiliary are its subject."""
    if words and words[0] in _ONE_WORD_SUBJECTS:
        return 1
    if len(words) < 2 or words[0] not in lexicon.DETERMINERS:
        raise UnsureError("it has no subject after its verb")
    end = 2
    while end < len(words) and (
        words[end] not in lexicon.FUNCTION_WORDS or "of" in words[end - 1 : end + 1]
    ):
        end += 1
    last = words[end - 1]
    if auxiliary in lexicon.FORMS_OF_BE:
        is_verb = verb_lemma(last, Form.GERUND) or verb_lemma(last, Form.PARTICIPLE)
        is_adjective = can_be(last, "ADJ") and not can_be(last, "NOUN")
        return end - 1 if end > 2 and (is_verb or is_adjective) else end
    if words[end : end + 1] in (["be"], ["have"]):
        return end
    if end > 2 and verb_lemma(last, Form.BASE):
        return end - 1
    raise UnsureError("it is not clear which word is its verb")


def make_subject(symbols: Symbols, finite: str = "") -> Subject:
    """`finite` is the verb that agreed with it, which shows its number best."""
    words = [folded(symbol.text) for symbol in symbols]
    head = next(
        (words[at - 1] for at in range(1, len(words)) if words[at] in lexicon.FUNCTION_WORDS),
        words[-1],
    )
    if head.startswith("{") and len(words) == 2 and words[0] not in lexicon.DETERMINERS:
        head = words[0]
    agreement = _agreement(words, head, finite)
    is_definite = words[0] in {"the", "your", "our", "this", "these"} or (
        holds_value(symbols) and head == words[0]
    )
    pronoun = None
    if is_definite and lexicon.is_thing(head):
        pronoun = "they" if agreement is Agreement.PLURAL else "it"
    return Subject(symbols, key_of(symbols), agreement, pronoun)


def _agreement(words: Sequence[str], head: str, finite: str) -> Agreement:
    if words == ["i"]:
        return Agreement.FIRST_SINGULAR
    if finite in {"is", "was"} or verb_lemma(finite, Form.THIRD_PERSON):
        return Agreement.THIRD_SINGULAR
    shows_plural = finite in {"are", "were"} or (
        finite not in lexicon.MODALS and verb_lemma(finite, Form.BASE)
    )
    if shows_plural or head in {"you", "we", "they"} or lexicon.is_plural_noun(head):
        return Agreement.PLURAL
    return Agreement.THIRD_SINGULAR
