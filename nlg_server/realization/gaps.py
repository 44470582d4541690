"""The place of one value in a sentence, with the words around it that the value may change."""

import re

from nlg_server.realization.agreement import counted_noun
from nlg_server.realization.articles import indefinite_article
from nlg_server.realization.inflection import is_plural, plural, singular, word_classes
from nlg_server.realization.numerals import NUMBER_WORDS
from nlg_server.realization.persons import in_second_person
from nlg_server.realization.prepositions import modifies_noun
from nlg_server.realization.shapes import Lead, Number
from nlg_server.realization.surroundings import (
    TITLES,
    Opening,
    is_currency_sign,
    is_denied,
    opens_sentence,
    takes_no,
    wants_noun,
)
from nlg_server.realization.symbols import Attribute, Symbols, folded, write_symbols
from nlg_server.realization.vocabulary import (
    ARTICLES,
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

_IDENTIFIERS = word_set(
    """user username login handle nickname alias code coupon promo voucher id identifier reference
    ref password key token email file filename url hashtag sku"""
)
_TITLING = word_set("called named titled entitled title song track film movie subject")
_HAPPENING = word_set(
    """arrive arrives arriving depart departs departing travel travels traveling travelling start
    starts starting begin begins end ends ending"""
)
_MOVING = word_set(
    "go goes going fly flying travel traveling travelling head heading return returning"
)
_NEEDLESS_BEFORE = {
    "by": word_set("before after between within during asap as right immediately whenever"),
    "around": word_set("between about"),
}
"""A preposition, and the first words of values that make it needless."""
_OWNS_THINGS = re.compile(r"today|tonight|tomorrow|yesterday|(?:next|this|last) \w+(?:day|eek|ing)")
_OPENING_WORD = re.compile(r"[^\W\d_]+(?:['\u2019-][^\W\d_]+)*(?=,? |$)")
_OWN_ARTICLE = re.compile(
    r"(?:[Tt]he|[Aa]n|a|my|our|My(?= [a-z])|A(?! (?i:positive|negative|plus|minus|\w\b|\d))) "
)
_QUOTES = frozenset("\"'\u201c\u201d\u2018\u2019")
_FIGURE = re.compile(r"(?<![\w.,'\u2019])(?<!\d )\.?\d")
_AMOUNT_IN_WORDS = re.compile(rf"(?i)\b(?:{NUMBER_WORDS}|hundred|thousand|million)$")
_CURRENCY_NAMES = {"$": "dollars", "\u00a3": "pounds", "\u20ac": "euros"}
_HOW_OFTEN = {"1": "once", "one": "once", "2": "twice", "two": "twice"}
_CLOCK_ENDING = re.compile(r"(?i)(?:\d ?[ap]\.?m\.?|noon|midnight)$")


class Gap:
    """A value's place, from its opening words up to `end`, where the next gap starts."""

    def __init__(self, symbols: Symbols, index: int, end: int, english: bool) -> None:
        attribute = symbols[index]
        assert isinstance(attribute, Attribute)
        self.slot, _, self.part = attribute.name.partition(".")
        self._english = english
        self._opening = opening = Opening(symbols, index, english)
        self._space = symbols[opening.start].space if opening.start else ""
        self._opens_sentence = opens_sentence(symbols, opening.start)
        self._following = symbols[index + 1 : end]
        nearby = [word_at(symbols, index - distance) for distance in (1, 2, 3)]
        self._is_identifier = not _IDENTIFIERS.isdisjoint(
            (*re.split(r"[_.-]", attribute.name.lower())[-2:], *nearby)
        )
        self._is_title = not _TITLING.isdisjoint(nearby[:2])
        self._modifies_noun = english and modifies_noun(symbols, index)
        self._wants_noun = english and wants_noun(symbols, index)
        self._wants_adverbial = nearby[0] in _HAPPENING or nearby[0] in ("in", "out")
        self._follows_motion = nearby[0] == "to" and nearby[1] in _MOVING
        head = counted_noun(symbols, index) if english else None
        self._head = head - index - 1 if head is not None and head < end else None
        self._takes_no = head is not None and takes_no(symbols, index, head)
        self._is_denied = english and is_denied(symbols, index)
        self._is_quoted = nearby[0] in _QUOTES and not attribute.space
        is_per = word_at(symbols, index + 2) in ("a", "per", "each", "every")
        self._says_how_often = (
            english and word_at(symbols, index + 1) in ("time", "times") and is_per
        )

    def fit(self, value: Worded) -> str:
        """The text of this stretch of the sentence, with the value in it."""
        opening = self._opening
        preposition, determiner = opening.preposition, opening.determiner
        text = value.text
        if value.verbatim and self._is_identifier:
            text = value.verbatim
        elif self._replaces_article(value):
            preposition, determiner, text = "", "", value.adverbial
        elif self._english:
            preposition, text = self._fit_preposition(value)
            if determiner == "the" and self._modifies_noun and _OWNS_THINGS.fullmatch(text):
                determiner, text = "", f"{text}'s"
            elif determiner and not opening.sign:
                determiner, text = self._fit_determiner(text)
            text = self._as_the_bot_says_it(text, value)
        text, following = self._without_echo(text, value)
        text = self._with_sign(text)
        if determiner.lower() in ("a", "an"):
            determiner = determiner[0] + indefinite_article(text)[1:]
        label = "" if _repeats(opening.label, text) else opening.label
        words = " ".join(filter(None, (preposition, determiner, label, text)))
        if self._opens_sentence and not (self._is_identifier and words == text):
            words = _capitalized(words)
        stop = int(self._is_quoted)
        if word_at(following, stop) == "." and text.endswith((".", "!", "?", '?"', "\u2026")):
            following = following[:stop] + following[stop + 1 :]
        return self._space + words + "".join([symbol.space + symbol.text for symbol in following])

    def _as_the_bot_says_it(self, text: str, value: Worded) -> str:
        if self._takes_no and value.shape.number is Number.ZERO and text in ("0", "zero"):
            return "no"
        if self._is_denied and value.alternatives:
            return text.replace(value.text, value.alternatives)
        if self._is_quoted or self._is_identifier:
            return text
        # Or its own question mark would turn the statement into a question.
        if text.endswith("?") and not _QUOTES.intersection(text[:1]):
            return f'"{text}"'
        return text if self._is_title else in_second_person(text)

    def _replaces_article(self, value: Worded) -> bool:
        """ "on the {v}" becomes "on Friday", and "in the {v}" becomes "at night"."""
        opening = self._opening
        ends_phrase = opening.determiner == "the" and not self._modifies_noun
        return opening.locates and ends_phrase and bool(value.adverbial)

    def _fit_preposition(self, value: Worded) -> tuple[str, str]:
        opening = self._opening
        preposition, text = opening.preposition, value.text
        if opening.determiner or opening.label or self._wants_noun:
            return preposition, value.nominal or text
        if not preposition:
            return "", (value.adverbial or text) if self._wants_adverbial else text
        own, _, rest = text.partition(" ")
        if rest and own == preposition.lower():
            return preposition, rest
        if opening.locates and not self._modifies_noun:
            if value.adverbial:
                return "", value.adverbial
            if value.shape.lead is not Lead.PLAIN:
                return "", text
        is_time = value.shape.lead is not Lead.PLAIN
        if is_time and own.lower() in _NEEDLESS_BEFORE.get(preposition.lower(), ()):
            return "", text
        if self._follows_motion and text in ("home", "here", "there", "abroad", "overseas"):
            return "", text
        return preposition, value.nominal or text

    def _fit_determiner(self, text: str) -> tuple[str, str]:
        determiner = self._opening.determiner
        own = _OWN_ARTICLE.match(text)
        designers = determiner.lower()
        if not own and designers in ("a", "an") and not self._modifies_noun and _are_several(text):
            return "", text
        # A capital "A" is an article only where one is expected: "the A train".
        if not own or (own[0] == "A " and designers not in ("a", "an")):
            return determiner, text
        is_same = own[0].strip().lower() in (("a", "an") if designers != "the" else ("the",))
        # "your {v}" and "the back of my neck" each say whose it is.
        has_owner = designers == "your" and " of my " in text
        if (designers in ARTICLES or has_owner) and not self._modifies_noun:
            is_name = own[0] == "The "
            return ("", text) if is_name or not is_same else (determiner, text[own.end() :])
        return determiner, text[own.end() :]

    def _with_sign(self, text: str) -> str:
        sign = self._opening.sign
        if not sign or text.startswith(sign):
            return text
        if not is_currency_sign(sign):
            return sign + text
        if self._names_currency(text):
            return text
        # "about 150" is "about $150", and "fifty" is "fifty dollars".
        signed, count = _FIGURE.subn(lambda figure: sign + figure[0], text, count=2)
        if count or not (self._english and _AMOUNT_IN_WORDS.search(text)):
            return signed
        return f"{text} {_CURRENCY_NAMES.get(sign, sign)}"

    def _names_currency(self, text: str) -> bool:
        if any(map(is_currency_sign, text)):
            return True
        words = text.lower().split()
        return len(words) > 1 and any(word.removesuffix("s") in CURRENCIES for word in words)

    def _without_echo(self, text: str, value: Worded) -> tuple[str, Symbols]:
        """Say a noun or unit once where both the value and the designer have it."""
        following = self._following
        unit = word_at(following, 0)
        if not unit or unit in FUNCTION_WORDS - {"am"} or unit in SENTENCE_ENDS:
            return text, following
        if unit == "s" and not following[0].space and self._english:
            return _in_plural(text), following[1:]
        if self._head == 0 and text.endswith("couple"):
            return f"{text} of", following
        if self._says_how_often and text in _HOW_OFTEN:
            return _HOW_OFTEN[text], following[1:]
        if unit == "%" and text.endswith(("%", "percent")):
            return text, following[1:]
        is_currency = is_currency_sign(unit) or unit.removesuffix("s") in CURRENCIES
        if (is_currency and self._names_currency(text)) or (
            unit in ("o'clock", "am", "pm") and _CLOCK_ENDING.search(text)
        ):
            return text, following[1:]
        words = folded(text).split() or [""]
        stem = singular if self._english else str
        for count in range(min(len(words), len(following), 3), 0, -1):
            theirs = [stem(word_at(following, place)) for place in range(count)]
            if unit[0].isalpha() and theirs == [stem(word) for word in words[-count:]]:
                return _merged(text, following, count, value)
        if self._head is not None and value.shape.number and len(words) > 1:
            return self._with_own_noun(text, words[-1], self._head)
        return text, following

    def _with_own_noun(self, text: str, last_word: str, head: int) -> tuple[str, Symbols]:
        """A count that came with a noun: "2 weeks" in "{n} nights"."""
        following = self._following
        own, noun = singular(last_word), singular(word_at(following, head))
        if own == noun:
            return text.rpartition(" ")[0], following
        if any(own in nouns and noun in nouns for nouns in (DURATIONS, PEOPLE, MEASURES)):
            return text, following[head + 1 :]
        if own in PEOPLE and is_plural(word_at(following, head)) and not self._opening.preposition:
            return f"{write_symbols(following[: head + 1])} for {text}", following[head + 1 :]
        return text, following[head + 1 :] if is_plural(last_word) else following


def _merged(text: str, following: Symbols, count: int, value: Worded) -> tuple[str, Symbols]:
    """Of a noun said twice, keep the designer's plural, as in "two {v} pizzas"."""
    last, own = following[count - 1].text, text.rpartition(" ")[2]
    if value.shape.number is None and own.islower() and last.lower() in (f"{own}s", f"{own}es"):
        return text + last[len(own) :], following[count:]
    return text, following[count:]


def _repeats(label: str, text: str) -> bool:
    """ "room" before "Room 12", "Dr." before "Doctor Lee"."""
    if not label or " " not in text:
        return False
    designers, own = label.lower().rstrip("."), text.partition(" ")[0].lower().rstrip(".")
    return own == designers or (own in TITLES and designers in TITLES)


def _in_plural(text: str) -> str:
    """For "{animal}s": "puppy" gives "puppies", and "dogs" stays."""
    start, space, last = text.rpartition(" ")
    return start + space + (plural(last) if last.islower() and word_classes(last) else f"{last}s")


def _are_several(text: str) -> bool:
    """ "guinea pigs", but not "box of chocolates" or "Mercedes"."""
    words = text.split()
    is_plain = FUNCTION_WORDS.isdisjoint(words) and text.islower()
    return is_plain and is_plural(words[-1])


def _capitalized(words: str) -> str:
    first = _OPENING_WORD.match(words)
    return words[0].title() + words[1:] if first and first[0].islower() else words
