"""What becomes of the designer's preposition before a value that needs none, or has its own."""

from collections.abc import Mapping

from nlg_server.realization.shapes import Lead, Shape
from nlg_server.realization.symbols import Attribute, Symbol, Symbols
from nlg_server.realization.vocabulary import FUNCTION_WORDS, PREPOSITIONS, word_at, word_set

LOCATING = word_set("on at in")
"""These only place something in time or space, so the value may choose among them."""

_VERBS_WITH_PARTICLE = {
    "in": word_set(
        """check checks checked checking move moves moved moving come comes came coming drop drops
        dropping clock clocking sign signs signed signing log logs logged logging get gets getting
        hand handed handing bring bringing brought turn turning throw throws throwing"""
    ),
    "on": word_set("turn turned turning switch switched switching"),
    "by": word_set("stop stops stopping drop drops dropping swing swinging"),
}
_VERBS_WITH_FIXED_PREPOSITION = {
    "in": word_set("interested"),
    "on": word_set("decide decided settle settled agree agreed depend depends based insist keen"),
    "at": word_set("look looks looked looking aim aiming"),
}


def fit_prepositions(symbols: Symbols, shapes: Mapping[str, Shape]) -> Symbols:
    """ "You leave on {date}." becomes "You leave {date}." for "tomorrow" or "after Easter"."""
    fitted: list[Symbol] = []
    for index, symbol in enumerate(symbols):
        shape = shapes.get(symbol.name) if isinstance(symbol, Attribute) else None
        if shape and shape.lead is not Lead.PLAIN and (count := _needless_words(symbols, index)):
            symbol = symbol._replace(space=fitted[-count].space)
            del fitted[-count:]
        fitted.append(symbol)
    return tuple(fitted)


def _needless_words(symbols: Symbols, index: int) -> int:
    if word_at(symbols, index + 1) in ("'", "\u2019"):
        return 0
    if only_locates(symbols, index - 1):
        return 1
    has_article = word_at(symbols, index - 1) == "the" and not modifies_noun(symbols, index)
    return 2 if has_article and only_locates(symbols, index - 2) else 0


def is_preposition(symbols: Symbols, index: int) -> bool:
    """Tell "arrive in {v}" from "check in {v}", where the word belongs to the verb."""
    word = word_at(symbols, index)
    verbs = _VERBS_WITH_PARTICLE.get(word, ())
    before = word_at(symbols, index - 1)
    if before in ("it", "them", "you"):
        before = word_at(symbols, index - 2)
    elif word == "on":
        return True  # "switch on {date}" says when; "switch it on {date}" does not.
    return word in PREPOSITIONS and before not in verbs


def only_locates(symbols: Symbols, index: int) -> bool:
    """Tell "leave on {v}" from "decided on {v}", where the verb needs its preposition."""
    word = word_at(symbols, index)
    return (
        word in LOCATING
        and is_preposition(symbols, index)
        and word_at(symbols, index - 1) not in _VERBS_WITH_FIXED_PREPOSITION[word]
    )


def modifies_noun(symbols: Symbols, index: int) -> bool:
    """The value is not the end of its phrase, as in "the {time} train"."""
    following = word_at(symbols, index + 1)
    return following[:1].isalpha() and following not in FUNCTION_WORDS
