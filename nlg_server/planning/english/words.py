"""The words of a sentence under analysis."""

from nlg_server.planning.english.lexicon import DETERMINERS, PERSONAL_PRONOUNS, WH_WORDS
from nlg_server.realization.inflection import Form, verb_lemma, word_classes
from nlg_server.realization.symbols import Symbol, Symbols, Word, folded
from nlg_server.realization.vocabulary import word_at, word_set

_CLITICS = {"re": "are", "m": "am", "ve": "have", "ll": "will", "d": "would", "s": "is"}
_IRREGULAR_NEGATIONS = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall"}
_HOSTS_OF_IS = PERSONAL_PRONOUNS | WH_WORDS | {"there", "that"}
_NEVER_PASSIVE = word_set(
    "arrived been come died disappeared expired failed fallen gone got had happened started stopped"
)
_TAKE_TWO_OBJECTS = word_set("called charged considered given named offered rated sent")


class UnsureError(Exception):
    """The analyser cannot vouch for a reading. The message says why, for the designer."""


def uncontracted(symbols: Symbols) -> Symbols:
    """ "You're" as "You are", and "don't" as "do not"."""
    return tuple(
        part for at, symbol in enumerate(symbols) for part in _parts(symbol, symbols[at + 1 :])
    )


def _is_perfect(rest: Symbols) -> bool:
    """Whether an "'s" before these words is "has": "It's happened", but "It's covered"."""
    verb, after = word_at(rest, 0), word_at(rest, 1)
    has_object = after in DETERMINERS and verb not in _TAKE_TWO_OBJECTS and not can_be(verb, "ADV")
    return verb in _NEVER_PASSIVE or (has_object and bool(verb_lemma(verb, Form.PARTICIPLE)))


def contracted(symbols: Symbols) -> Symbols:
    """ "We are late" as "We're late"."""
    host, verb = symbols[:2]
    for clitic, full in _CLITICS.items():
        if verb.text == full and folded(host.text) in _HOSTS_OF_IS:
            return (Word(f"{host.text}'{clitic}"), *symbols[2:])
    return symbols


def _parts(symbol: Symbol, rest: Symbols) -> Symbols:
    word = folded(symbol.text)
    if word in _IRREGULAR_NEGATIONS or (word.endswith("n't") and word != "n't"):
        return Word(_IRREGULAR_NEGATIONS.get(word, word[:-3]), symbol.space), Word("not")
    host, _, clitic = word.partition("'")
    if clitic in _CLITICS and host in _HOSTS_OF_IS:
        verb = "has" if clitic == "s" and _is_perfect(rest) else _CLITICS[clitic]
        return Word(symbol.text[: len(host)], symbol.space), Word(verb)
    return (symbol,)


def in_mid_sentence(symbols: Symbols) -> Symbols:
    """A sentence's opening words without the capital that they owe to their place."""
    first = symbols[0]
    is_ordinary = isinstance(first, Word) and first.text != "I" and first.text[1:].islower()
    if is_ordinary or first.text == "A":
        return (Word(first.text.lower()), *symbols[1:])
    return symbols


def can_be(word: str, word_class: str) -> bool:
    return word_class in word_classes(word)
