"""The place of one value in a sentence, with the words around it that the value may change."""

import re

from nlg_server.realization.agreement import counted_noun
from nlg_server.realization.articles import indefinite_article
from nlg_server.realization.following import Following, are_several
from nlg_server.realization.persons import in_second_person
from nlg_server.realization.prepositions import modifies_noun
from nlg_server.realization.shapes import Lead, Number
from nlg_server.realization.signs import with_sign
from nlg_server.realization.surroundings import (
    TITLES,
    Opening,
    follows_article_and_adjective,
    follows_you,
    is_denied,
    is_subject,
    opens_sentence,
    takes_no,
    wants_noun,
)
from nlg_server.realization.symbols import Attribute, Symbols
from nlg_server.realization.vocabulary import (
    ARTICLES,
    word_at,
    word_set,
)
from nlg_server.realization.worded import Worded

_IDENTIFIERS = word_set(
    """user username login handle nickname alias code coupon promo voucher id identifier reference
    ref password key token email file filename url hashtag sku"""
)
_TITLING = word_set(
    """called named titled entitled title song track film movie subject written engraved printed
    say says reads"""
)
_HAPPENING = word_set(
    """arrive arrives arriving depart departs departing travel travels traveling travelling start
    starts starting begin begins end ends ending"""
)
_MOVING = word_set(
    "go goes going fly flying travel traveling travelling head heading return returning"
)
_NEEDLESS_BEFORE = {
    "by": word_set("before after between within during asap as right immediately whenever"),
    "from": word_set("asap as right straight immediately whenever"),
    "around": word_set("between about"),
}
"""A preposition, and the first words of values that make it needless."""
_OWNS_THINGS = re.compile(r"today|tonight|tomorrow|yesterday|(?:next|this|last) \w+(?:day|eek|ing)")
_OPENING_WORD = re.compile(r"[^\W\d_]+(?:['\u2019-][^\W\d_]+)*(?=,? |$)")
_OWN_ARTICLE = re.compile(
    r"(?:[Tt]he|[Aa]n|a|my|our|My(?= [a-z])|A(?! (?i:positive|negative|plus|minus|\w\b|\d))) "
)
_QUOTES = frozenset("\"'\u201c\u201d\u2018\u2019")
_OWN_QUANTIFIER = re.compile(r"(?:any|some|both|either|no)(?: |$)")
_INTRODUCTION = re.compile(r"(?i)(?:I['\u2019]m|I am|it['\u2019]s|it is) (?=an? )")
_MASS_NOUN = re.compile(
    r"^(?:[a-z-]+ )?(?:[a-z]+ware|[a-z]*wear|jewell?e?ry|furniture|luggage|baggage|equipment"
    r"|clothing|cash|money|pottery|cutlery|machinery|stationery|artwork|insurance)$"
)
_MEANS = word_set("by with via using through")
_SETTING = word_set("set changed switched turned answered said")
_TAKES_THE = re.compile(r"UK|USA?|UAE|EU|Netherlands|Philippines|United (?:States|Kingdom)")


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
        head = counted_noun(symbols, index) if english else None
        self._following = Following(symbols, index, end, head, english, not opening.preposition)
        nearby = [word_at(symbols, index - distance) for distance in (1, 2, 3)]
        self._is_identifier = not _IDENTIFIERS.isdisjoint(
            (*re.split(r"[_.-]", attribute.name.lower())[-2:], *nearby)
        )
        self._nearby = nearby
        self._follows_you = follows_you(symbols, index)
        self._is_title = not _TITLING.isdisjoint((*nearby[:2], word_at(symbols, index + 1)))
        self._is_subject = english and is_subject(symbols, opening, index)
        self._follows_adjective = english and follows_article_and_adjective(symbols, index)
        self._modifies_noun = english and modifies_noun(symbols, index)
        self._wants_noun = english and wants_noun(symbols, index)
        self._wants_adverbial = nearby[0] in _HAPPENING or nearby[0] in ("in", "out")
        self._follows_motion = nearby[0] == "to" and nearby[1] in _MOVING
        self._takes_no = head is not None and takes_no(symbols, index, head)
        self._is_denied = english and is_denied(symbols, index)
        self._is_quoted = nearby[0] in _QUOTES and not attribute.space

    def fit(self, value: Worded) -> str:
        """The text of this stretch of the sentence, with the value in it."""
        opening = self._opening
        preposition, determiner = opening.preposition, opening.determiner
        text = value.text
        if value.verbatim and self._is_identifier:
            text = value.verbatim
        elif self._replaces_article(value):
            preposition, determiner, text = "", "", self._as_the_bot_says_it(value.adverbial, value)
        elif self._english:
            preposition, text = self._fit_preposition(value)
            if determiner == "the" and self._modifies_noun and _OWNS_THINGS.fullmatch(text):
                determiner, text = "", f"{text}'s"
            elif determiner and not opening.sign:
                determiner, text = self._fit_determiner(text)
            elif not determiner:
                text = self._fit_own_article(text)
            text = self._as_the_bot_says_it(text, value)
        if self._is_subject:
            following = self._following.after_subject(text)
        else:
            text, following = self._following.without_echo(text, value)
        text = with_sign(opening.sign, text, self._english)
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
        if self._is_quoted or (self._is_identifier and not text.startswith(("my ", "our "))):
            return text
        if self._is_denied and text.startswith("no "):
            return text.removeprefix("no ")
        if text in ("none", "no") and value.shape.number is None:
            return self._as_nothing(text)
        # Or its own question mark would turn the statement into a question.
        if text.endswith("?") and not _QUOTES.intersection(text[:1]):
            return f'"{text}"'
        return text if self._is_title else in_second_person(text, self._follows_you)

    def _as_nothing(self, text: str) -> str:
        """ "no allergy" and "allergic to nothing", but "Parking: none" and "set to no"."""
        if self._modifies_noun:
            return "no"
        is_object = self._opening.preposition and _SETTING.isdisjoint(self._nearby)
        return "nothing" if is_object else text

    def _fit_own_article(self, text: str) -> str:
        """With no determiner before it: "a new" and "a card", or "in" and "UK"."""
        if self._follows_adjective and (own := _OWN_ARTICLE.match(text)) and text[0].islower():
            return text[own.end() :]
        if self._opening.preposition and _TAKES_THE.fullmatch(text) and not self._modifies_noun:
            return f"the {text}"
        return text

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
            is_said = value.adverbial.startswith(f"{self._nearby[0]} ")  # "moving in" and "in June"
            return "", (value.adverbial or text) if self._wants_adverbial and not is_said else text
        own, _, rest = text.partition(" ")
        if rest and own == preposition.lower():
            return preposition, rest
        if text.startswith(echo := f"{self._nearby[1 + bool(opening.sign)]} {preposition} "):
            return preposition, text.removeprefix(echo)
        pair = (own, preposition.lower())
        if text in ("alone", "on my own") or pair == ("for", "since") or _MEANS.issuperset(pair):
            return "", text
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
        designers = determiner.lower()
        is_indefinite = designers in ("a", "an")
        text = _INTRODUCTION.sub("", text, count=1) if is_indefinite else text
        if text == "none" or _OWN_QUANTIFIER.match(text):
            return "", text
        own = _OWN_ARTICLE.match(text)
        if not own and is_indefinite and not self._modifies_noun and _takes_no_article(text):
            return "", text
        # A capital "A" is an article only where one is expected: "the A train".
        if not own or (own[0] == "A " and not is_indefinite):
            return determiner, text
        is_same = own[0].strip().lower() in (("a", "an") if designers != "the" else ("the",))
        # "your {v}" and "the back of my neck" each say whose it is.
        has_owner = designers == "your" and " of my " in text
        if (designers in ARTICLES or has_owner) and not self._modifies_noun:
            is_name = own[0] == "The "
            return ("", text) if is_name or not is_same else (determiner, text[own.end() :])
        return determiner, text[own.end() :]


def _takes_no_article(text: str) -> bool:
    return are_several(text) or bool(_MASS_NOUN.search(text))


def _repeats(label: str, text: str) -> bool:
    """ "room" before "Room 12", "Dr." before "Doctor Lee"."""
    if not label or " " not in text:
        return False
    designers, own = label.lower().rstrip("."), text.partition(" ")[0].lower().rstrip(".")
    return own == designers or (own in TITLES and designers in TITLES)


def _capitalized(words: str) -> str:
    first = _OPENING_WORD.match(words)
    return words[0].title() + words[1:] if first and first[0].islower() else words
