"""What the designer's words around a value's place call for, whatever the value."""

from itertools import takewhile

from nlg_server.realization.inflection import counted_singular, singular, word_classes
from nlg_server.realization.prepositions import is_preposition, only_locates
from nlg_server.realization.signs import is_currency_sign
from nlg_server.realization.symbols import Symbols
from nlg_server.realization.vocabulary import (
    ARTICLES,
    CURRENCIES,
    DETERMINERS,
    DURATIONS,
    FUNCTION_WORDS,
    MEASURES,
    PLURAL_AUXILIARIES,
    SENTENCE_ENDS,
    is_label,
    word_at,
    word_set,
)

TITLES = word_set("dr doctor mr mrs ms prof professor")
_ABBREVIATIONS = TITLES | word_set("no nr st approx vs")
_TAKE_NO = word_set("have has had with you've we've there're")
_UNITS = DURATIONS | MEASURES | CURRENCIES | {"time"}
_PARTICLES = word_set("up out off back along")
_BEFORE_A_CLAUSE = frozenset({"", ",", ":", "so", "now", "that"})
_ENDS_A_DENIAL = word_set("and but so because if when , : ;")
_NEGATIONS = word_set("not never no without cannot")
_CHOOSING = word_set("prefer prefers want wants like choose chose chosen pick picked selected said")
_NAMES_OF_TIME = word_set("date day time month")


class Opening:
    """The designer's preposition, determiner, label and sign before a value, each optional.

    The value may change them, from `start` on: "on the #" before "{n}".
    """

    def __init__(self, symbols: Symbols, index: int, english: bool) -> None:
        self._symbols = symbols
        self.start = index
        before = word_at(symbols, index - 1)
        is_attached = not symbols[index].space
        self.sign = self._take(is_attached and (is_currency_sign(before) or before in ("#", "@")))
        self.label = self.determiner = self.preposition = ""
        self.locates = False
        if not english or not symbols[self.start].space:
            return
        if self._word(1) == "." and self._word(2) in TITLES:
            self.label = self._take(True, 2)
        else:
            self.label = self._take(self._word(1) in TITLES or is_label(symbols, self.start - 1))
        if not self.label:
            self.determiner = self._take(self._word(1) in DETERMINERS and not self._is_letter())
            self.locates = only_locates(symbols, self.start - 1)
            self.preposition = self._take(is_preposition(symbols, self.start - 1))

    def _word(self, distance: int) -> str:
        return word_at(self._symbols, self.start - distance)

    def _is_letter(self) -> bool:
        """The "A" of "plan A {price}" is no article."""
        place = self.start - 1
        return self._symbols[place].text == "A" and not opens_sentence(self._symbols, place)

    def _take(self, present: bool, count: int = 1) -> str:
        if not present:
            return ""
        self.start -= count
        return "".join(symbol.text for symbol in self._symbols[self.start : self.start + count])


def opens_sentence(symbols: Symbols, index: int) -> bool:
    if index == 0:
        return True
    earlier = word_at(symbols, index - 2)
    is_abbreviation = word_at(symbols, index - 1) == "." and (
        earlier in _ABBREVIATIONS or earlier == "." or (len(earlier) == 1 and earlier.isalpha())
    )
    ends = word_at(symbols, index - 1) in SENTENCE_ENDS
    return ends and bool(symbols[index].space) and not is_abbreviation


def is_subject(symbols: Symbols, opening: Opening, index: int) -> bool:
    """Whether the value is all of a subject whose verb follows it: "Your {v} was stolen"."""
    opens_clause = word_at(symbols, opening.start - 1) in SENTENCE_ENDS | _BEFORE_A_CLAUSE
    is_bare = not (opening.preposition or opening.label or opening.sign)
    return opens_clause and is_bare and word_at(symbols, index + 1) in PLURAL_AUXILIARIES.values()


def follows_article_and_adjective(symbols: Symbols, index: int) -> bool:
    before = word_at(symbols, index - 1)
    return word_at(symbols, index - 2) in ARTICLES | {"your"} and "ADJ" in word_classes(before)


def follows_you(symbols: Symbols, index: int) -> bool:
    return any(word.partition("'")[0] == "you" for word in _sentence_so_far(symbols, index))


def wants_noun(symbols: Symbols, index: int) -> bool:
    """A date needs no preposition in "You prefer {v}", "The day is {v}" or "{v} works"."""
    before = word_at(symbols, index - 1)
    if opens_sentence(symbols, index):
        after = word_at(symbols, index + 1)
        return after in ("is", "it", "works", "sounds", "suits", "would")
    return before in _CHOOSING or (
        before in ("is", ":") and word_at(symbols, index - 2) in _NAMES_OF_TIME
    )


def takes_no(symbols: Symbols, index: int, head: int) -> bool:
    """ "has no changes" is good English, but "for no people" and "has no years" are not."""
    noun = word_at(symbols, head)
    earlier = _sentence_so_far(symbols, index)
    if counted_singular(noun) == noun or singular(noun) in _UNITS:
        return False
    if any(map(negates, earlier)):
        return False
    last_two = earlier[:2]
    is_existential = len(last_two) == 2 and {*last_two} in ({"there", "are"}, {"there", "were"})
    is_existential = is_existential or earlier[:3] == ["be", "will", "there"]
    opens_clause = word_at(symbols, index - 1) in SENTENCE_ENDS | {"", ",", ":", "and", "so"}
    return opens_clause or is_existential or _follows_verb(symbols, index)


def _follows_verb(symbols: Symbols, index: int) -> bool:
    before = word_at(symbols, index - 1)
    is_particle = before in _PARTICLES or (
        before == "in" and not is_preposition(symbols, index - 1)
    )
    is_verb = before not in FUNCTION_WORDS and "VERB" in word_classes(before)
    return is_particle or is_verb or before in _TAKE_NO


def _sentence_so_far(symbols: Symbols, index: int) -> list[str]:
    """The nearest word first."""
    backwards = (word_at(symbols, place) for place in reversed(range(index)))
    return list(takewhile(lambda word: word not in SENTENCE_ENDS, backwards))


def negates(word: str) -> bool:
    return word in _NEGATIONS or word.endswith("n't")


def is_denied(symbols: Symbols, index: int) -> bool:
    """Whether a "not" or "without" of its own clause stands before the value."""
    clause = takewhile(lambda word: word not in _ENDS_A_DENIAL, _sentence_so_far(symbols, index))
    return any(map(negates, clause))
