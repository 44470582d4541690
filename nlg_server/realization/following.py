"""The designer's words after a value, as far as the value changes them."""

import re

from nlg_server.realization.agreement import PLURAL_MODIFIERS, with_verb
from nlg_server.realization.inflection import is_plural, plural, singular, word_classes
from nlg_server.realization.signs import is_currency_sign, names_currency
from nlg_server.realization.symbols import Symbols, folded, write_symbols
from nlg_server.realization.vocabulary import (
    CURRENCIES,
    DURATIONS,
    FUNCTION_WORDS,
    MEASURES,
    PEOPLE,
    SENTENCE_ENDS,
    word_at,
    word_set,
)
from nlg_server.realization.worded import Worded

_PER = word_set("a an per each every")
_HOW_OFTEN = {"1": "once", "one": "once", "2": "twice", "two": "twice"}
_HOW_OFTEN |= {word: word for word in ("once", "twice", "once or twice")}
_CLOCK_ENDING = re.compile(r"(?i)(?:\d ?[ap]\.?m\.?|noon|midnight|^(?:1[3-9]|2\d|0\d):\d\d)$")
_RATE_ENDING = re.compile(r"(?:\b(?:an?|per|each|every) |/ ?)([a-z]+)$")
_PAIRS = word_set("jeans trousers pants shorts scissors pyjamas pajamas")
_NO_PLURALS = ("ics", "news", "maths", "diabetes", "series")


class Following:
    def __init__(
        self,
        symbols: Symbols,
        index: int,
        end: int,
        head: int | None,
        english: bool,
        is_object: bool,
    ) -> None:
        """Up to `end`, where the next value's opening words start. `head` is the counted noun."""
        self._english, self._is_object = english, is_object
        self._symbols = symbols[index + 1 : end]
        self._unit = word_at(self._symbols, 0)
        self._head = head - index - 1 if head is not None and head < end else None
        self._is_rate = english and word_at(self._symbols, 1) in _PER

    def after_subject(self, text: str) -> Symbols:
        """ "Your {v} was stolen" with "keys"."""
        is_many = text == "you" or text.startswith("you and ") or are_several(text)
        return with_verb(self._symbols, 0, one=False) if is_many else self._symbols

    def without_echo(self, text: str, value: Worded) -> tuple[str, Symbols]:
        """Say a noun or unit once where both the value and the designer have it."""
        following, unit = self._symbols, self._unit
        if unit in _PER and (rate := _RATE_ENDING.search(text)):
            return text, following[2:] if rate[1] == word_at(following, 1) else following
        if not unit or unit in FUNCTION_WORDS - {"am"} or unit in SENTENCE_ENDS:
            return text, following
        if said := self._in_place_of_unit(text):
            return said, following[1:]
        if self._head == 0 and text.endswith("couple"):
            return f"{text} of", following
        words = folded(text).split() or [""]
        stem = singular if self._english else str
        for count in range(min(len(words), len(following), 3), 0, -1):
            theirs = [stem(word_at(following, place)) for place in range(count)]
            if unit[0].isalpha() and theirs == [stem(word) for word in words[-count:]]:
                return _merged(text, following, count, value)
        if self._head is not None and value.shape.number and len(words) > 1:
            return self._with_own_noun(text, words[-1], self._head)
        if self._english and self._head == 0 and is_plural(unit) and _is_needless_plural(text):
            return singular(text), following
        return text, following

    def _in_place_of_unit(self, text: str) -> str | None:
        """The value, if it does the work of the word after it too."""
        unit = self._unit
        if unit == "s" and not self._symbols[0].space and self._english:
            return _in_plural(text)
        if self._is_rate and unit in ("time", "times"):
            return _HOW_OFTEN.get(text)
        is_currency = is_currency_sign(unit) or unit.removesuffix("s") in CURRENCIES
        has_it = (
            (unit == "%" and text.endswith(("%", "percent")))
            or (is_currency and names_currency(text))
            or (unit in ("o'clock", "am", "pm") and _CLOCK_ENDING.search(text))
            or (text.lower().endswith(unit) and text[: -len(unit)][-1:].isdigit())
        )
        return text if has_it else None

    def _with_own_noun(self, text: str, last_word: str, head: int) -> tuple[str, Symbols]:
        """A count that came with a noun: "2 weeks" in "{n} nights"."""
        following = self._symbols
        own, noun = singular(last_word), singular(word_at(following, head))
        if own == noun:
            return text.rpartition(" ")[0], following
        if any(own in nouns and noun in nouns for nouns in (DURATIONS, PEOPLE, MEASURES)):
            return text, following[head + 1 :]
        if own in PEOPLE and is_plural(word_at(following, head)) and self._is_object:
            return f"{write_symbols(following[: head + 1])} for {text}", following[head + 1 :]
        return text, following[head + 1 :] if is_plural(last_word) else following


def are_several(text: str) -> bool:
    """ "guinea pigs", but not "box of chocolates" or "Mercedes"."""
    *others, last = text.split() or [""]
    is_plain = FUNCTION_WORDS.isdisjoint(others[1:]) and "of" not in others and last.islower()
    return is_plain and (last in _PAIRS or (is_plural(last) and not last.endswith(_NO_PLURALS)))


def _is_needless_plural(text: str) -> bool:
    """ "conifers" before "trees", but not "savings" before "accounts"."""
    return text.isalpha() and text not in PLURAL_MODIFIERS and are_several(text)


def _in_plural(text: str) -> str:
    """For "{animal}s": "puppy" gives "puppies", and "dogs" stays."""
    start, space, last = text.rpartition(" ")
    return start + space + (plural(last) if last.islower() and word_classes(last) else f"{last}s")


def _merged(text: str, following: Symbols, count: int, value: Worded) -> tuple[str, Symbols]:
    """Of a noun said twice, keep the designer's plural, as in "two {v} pizzas"."""
    last, own = following[count - 1].text, text.rpartition(" ")[2]
    takes_plural = value.shape.number is None and own.islower() and " a " not in f" {text}"
    if takes_plural and last.lower() in (f"{own}s", f"{own}es"):
        return text + last[len(own) :], following[count:]
    return text, following[count:]
