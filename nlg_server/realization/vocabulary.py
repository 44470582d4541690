"""The small classes of English words that decide how a value sits in its sentence."""

from nlg_server.realization.symbols import Symbols, folded


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def word_at(symbols: Symbols, index: int) -> str:
    """The folded text of a symbol, or nothing beyond either end."""
    return folded(symbols[index].text) if 0 <= index < len(symbols) else ""


ARTICLES = word_set("a an the")
DETERMINERS = ARTICLES | word_set("your our my their his her its this these those each every any")
PREPOSITIONS = word_set(
    """about above across after against along among around as at before behind below beside between
    by during for from in inside into near of off on onto outside over past per since through till
    to toward towards under until via with within without"""
)
MODALS = word_set("can could may might must shall should will would won't can't cannot")
SUBJECT_PRONOUNS = word_set("i you he she it we they")
PLURAL_AUXILIARIES = {
    "are": "is",
    "aren't": "isn't",
    "were": "was",
    "weren't": "wasn't",
    "have": "has",
    "haven't": "hasn't",
    "do": "does",
    "don't": "doesn't",
}
"""Each with its singular."""
AUXILIARIES = MODALS | {*PLURAL_AUXILIARIES, *PLURAL_AUXILIARIES.values(), "had", "did", "be"}
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | AUXILIARIES
    | SUBJECT_PRONOUNS
    | word_set(
        """and or but so if because that which who when where while than then not no plus me us them
        there here now today tonight tomorrow yesterday next last ago please too also only instead
        again already yet out up down back away sharp right correct okay ok"""
    )
)
SENTENCE_ENDS = word_set(". ! ?")

LABELS = word_set(
    """apartment bay booking building bus cabin car carriage case channel claim coach counter day
    door exit flat flight floor gate invoice item lane level line locker model number option order
    page plan platform policy room route row seat section size stand step suite table terminal
    ticket tier track train unit version ward week zone"""
)
"""Nouns that a number or code can follow as a name: "room 12"."""
DURATIONS = word_set("second minute hour day night week weekend fortnight month year")
CURRENCIES = word_set(
    "dollar buck euro pound quid cent rupee yen won yuan franc peso usd eur gbp cad aud inr jpy chf"
)
MEASURES = word_set("percent degree mile kilometer kilometre meter metre foot inch kilo gram ounce")
PEOPLE = word_set("person adult child kid guest passenger traveler traveller diner visitor")


def is_label(symbols: Symbols, index: int) -> bool:
    """Tell "in room {n}" from "you order {n}", where the same kind of word is a verb."""
    before = word_at(symbols, index - 1)
    return word_at(symbols, index) in LABELS and not (
        before in SUBJECT_PRONOUNS
        or before in MODALS
        or before.endswith(("'ll", "'d", "'re"))
        or before in ("please", "also")
        or (before == "to" and word_at(symbols, index - 2) in _TAKE_INFINITIVE)
        or (word_at(symbols, index) == "booking" and (before in AUXILIARIES or not before))
    )


_TAKE_INFINITIVE = word_set("want wants like need needs wish have has going able")
