"""Puts a designer's "$" or "#" where it belongs in a value."""

import re
from unicodedata import category

from nlg_server.realization.numerals import NUMBER_WORDS
from nlg_server.realization.vocabulary import CURRENCIES

_FIGURE = re.compile(r"(?<![\w.,'\u2019])(?<!\d )\.?\d")
_AMOUNT_IN_WORDS = re.compile(rf"(?i)\b(?:{NUMBER_WORDS}|hundred|thousand|million)$")
_PENCE = re.compile(r"\d ?(?:p|pence)$")
_CURRENCY_NAMES = {"$": "dollars", "\u00a3": "pounds", "\u20ac": "euros"}


def is_currency_sign(text: str) -> bool:
    return len(text) == 1 and category(text) == "Sc"


def names_currency(text: str) -> bool:
    if any(map(is_currency_sign, text)) or _PENCE.search(text):
        return True
    words = text.lower().split()
    return len(words) > 1 and any(word.removesuffix("s") in CURRENCIES for word in words)


def with_sign(sign: str, text: str, english: bool) -> str:
    """ "about 150" is "about $150", and "fifty" is "fifty dollars"."""
    if text.startswith(sign):
        return text
    if not is_currency_sign(sign):
        return sign + text
    if names_currency(text):
        return text
    signed, count = _FIGURE.subn(lambda figure: sign + figure[0], text, count=2)
    if count or not (english and _AMOUNT_IN_WORDS.search(text)):
        return signed
    return f"{text} {_CURRENCY_NAMES.get(sign, sign)}"
