"""Keeps a designer's "it" or "one" from pointing at a thing that another sentence put before it.

In "We'll add a hat. Have you used one before?" the designer meant the tool that is being hired.
A pronoun is taken to mean the task's topic: the first thing that its statements name.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile

from nlg_server.config.schema import Kind
from nlg_server.planning.english import lexicon
from nlg_server.planning.english.clauses import Focus, Sentence
from nlg_server.planning.english.words import can_be, uncontracted
from nlg_server.realization.inflection import singular
from nlg_server.realization.symbols import Attribute, Symbols, folded
from nlg_server.realization.vocabulary import CURRENCIES, DURATIONS, MEASURES, word_at, word_set

_PRONOUNS = word_set("it its they them their")
_ENDS_A_CLAUSE = lexicon.CLAUSE_LINKS | word_set(". , ! ? ;")
_AFTER_EMPTY_IT = word_set("okay ok alright fine possible convenient looks sounds seems")
_NO_THINGS = DURATIONS | MEASURES | CURRENCIES
_DETAILS = word_set(
    """address afternoon age amount budget cost date email evening morning name number price reason
    time total way"""
)


class Referents:
    """What the pronouns of one task's sentences can stand for."""

    def __init__(
        self, statements: Sequence[Symbols], questions: Iterable[Symbols], kinds: Mapping[str, Kind]
    ) -> None:
        self._kinds = kinds
        self._has_people = False
        # "they" may be people, whom an "it" could never mean.
        pronouns = {self.loose_pronoun(each) for each in (*statements, *questions)}
        self._has_people = not pronouns.isdisjoint({"they", "them", "their"})
        named = (self._things(each) for each in statements if not self.loose_pronoun(each))
        self._topic = frozenset(next(filter(None, named), ()))

    def focus_of(self, symbols: Symbols) -> Focus | None:
        """What a pronoun after this sentence would be heard to mean. None if it names nothing."""
        if self.loose_pronoun(symbols):
            return Focus.TOPIC
        things = self._things(symbols)
        return (Focus.OTHER if self._topic.isdisjoint(things) else Focus.TOPIC) if things else None

    def loose_pronoun(self, symbols: Symbols) -> str | None:
        """Its first pronoun, if no earlier clause of its own says what that stands for."""
        symbols = uncontracted(symbols)
        start = 0
        for place, symbol in enumerate(symbols):
            word = folded(symbol.text)
            if word in _ENDS_A_CLAUSE:
                start = place
            elif _is_pronoun(symbols, place):
                return None if self._things(symbols[:start]) else word
        return None

    def _things(self, symbols: Symbols) -> list[str]:
        """Nouns, and values that may be things. "Your name is {name}" tells only a detail."""
        nouns = list(_nouns(symbols, self._kinds))
        if nouns and nouns[0] in _DETAILS:
            return []
        kinds = (Kind.TEXT, Kind.NAME) if self._has_people else (Kind.TEXT,)
        values = [s.text for s in symbols if type(s) is Attribute and self._kinds[s.slot] in kinds]
        nouns = [noun for noun in nouns if noun not in _NO_THINGS | _DETAILS]
        return values + [noun for noun in nouns if self._has_people or lexicon.is_thing(noun)]


def _is_pronoun(symbols: Symbols, place: int) -> bool:
    word, before, after = (word_at(symbols, place + step) for step in (0, -1, 1))
    if word == "many":  # "How many do you need?"
        return before == "how" and after in lexicon.AUXILIARIES
    if word == "one":
        stands_alone = not after.isalnum() or (after in lexicon.FUNCTION_WORDS and after != "of")
        return stands_alone and before not in {"at", "by", "for", "no", "just"}
    following = {after, word_at(symbols, place + 2)}
    is_empty = word == "it" and (before == "make" or not _AFTER_EMPTY_IT.isdisjoint(following))
    return word in _PRONOUNS and not is_empty


def _nouns(symbols: Symbols, kinds: Mapping[str, Kind]) -> Iterator[str]:
    """The head of each phrase that a determiner or a count opens."""
    words = [folded(symbol.text) for symbol in symbols]
    for place, symbol in enumerate(symbols):
        is_count = type(symbol) is Attribute and kinds.get(symbol.slot) is Kind.COUNT
        if is_count or words[place] in lexicon.DETERMINERS:
            phrase = takewhile(_may_be_in_a_noun_phrase, words[place + 1 :])
            if nouns := [word for word in phrase if can_be(word, "NOUN")]:
                yield singular(nouns[-1])


def _may_be_in_a_noun_phrase(word: str) -> bool:
    is_function_word = word in lexicon.FUNCTION_WORDS or word.endswith("n't")
    return not is_function_word and word not in _ENDS_A_CLAUSE


def would_mislead(first: Sentence, second: Sentence) -> bool:
    return first.focus is Focus.OTHER and second.refers_back


def with_pronouns_by_their_topic(sentences: Sequence[Sentence]) -> tuple[Sentence, ...]:
    """A statement with a pronoun goes ahead of those that have named something else."""
    ordered: list[Sentence] = []
    since = None
    for sentence in sentences:
        if since is not None and sentence.refers_back and not sentence.question:
            ordered.insert(since, sentence)
            since += sentence.focus is not Focus.OTHER
            continue
        if sentence.focus is Focus.TOPIC:
            since = None
        elif sentence.focus is Focus.OTHER and since is None:
            since = len(ordered)
        ordered.append(sentence)
    return tuple(ordered)


def misleading_pronouns(sentences: Sequence[Sentence]) -> int:
    """How many sentences have one that follows another thing, or comes before its own."""
    awaits_topic = any(each.names_topic and not each.question for each in sentences)
    focus, count = None, 0
    for sentence in sentences:
        count += sentence.refers_back and (awaits_topic or focus is Focus.OTHER)
        focus = sentence.focus or focus
        awaits_topic = awaits_topic and not sentence.names_topic
    return count
