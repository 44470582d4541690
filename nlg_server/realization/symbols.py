"""The symbols of sentences, patterns and grammar rules, and the reading of them from text."""

import re
from typing import NamedTuple, TypeAlias
from unicodedata import normalize


class Word(NamedTuple):
    """A word or a punctuation mark."""

    text: str
    space: str = " "
    """The white space before it, so that a designer's text comes back as it was written."""


class Concept(NamedTuple):
    """A nonterminal, written `<NAME>`. Its text keeps the brackets."""

    text: str
    space: str = " "
    capital: bool = False
    """It opens a sentence, so its first word takes a capital."""

    @property
    def name(self) -> str:
        return self.text[1:-1]


class Attribute(NamedTuple):
    """The place of a value, written `{slot}` or `{slot.part}`. Its text keeps the braces."""

    text: str
    space: str = " "

    @property
    def name(self) -> str:
        return self.text[1:-1]

    @property
    def slot(self) -> str:
        return self.name.partition(".")[0]


Symbol: TypeAlias = Word | Concept | Attribute
Symbols: TypeAlias = tuple[Symbol, ...]

CONCEPT_NAME = r"[A-Z][A-Z0-9_]+"
_SYMBOL = re.compile(
    rf"""(?P<space>\s*)(?:
        (?P<brace>\{{\{{|\}}\}})
      | \{{\s*(?P<attribute>[\w-]+(?:\.[\w-]+)?)\s*\}}
      | (?P<concept><{CONCEPT_NAME}>)
      | (?P<word>\w+(?:(?:['\u2019-]|(?<=\d)[.,:](?=\d))\w+)*|\S)
    )""",
    re.VERBOSE,
)


def read_symbols(text: str) -> Symbols:
    """Split text into symbols. As in Rasa, a doubled brace is a literal one."""
    composed = normalize("NFC", text.strip())  # A loose accent would split its word.
    symbols: list[Symbol] = []
    for space, brace, attribute, concept, word in _SYMBOL.findall(f" {composed}"):
        if attribute:
            symbols.append(Attribute(f"{{{attribute}}}", space))
        elif concept:
            symbols.append(Concept(concept, space))
        else:
            symbols.append(Word(word or brace[0], space))
    return tuple(symbols)


def write_symbols(symbols: Symbols) -> str:
    return "".join([symbol.space + symbol.text for symbol in symbols]).strip()


def folded(text: str) -> str:
    """A word as the n-gram and the analyser compare it."""
    return text.lower().replace("\u2019", "'")
