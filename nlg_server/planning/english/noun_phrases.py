"""Merges two noun phrases that tell of the same thing."""

from typing import NamedTuple

from nlg_server.config.schema import Kind
from nlg_server.planning.english import lexicon
from nlg_server.planning.english.clauses import Complement, holds_value, key_of
from nlg_server.realization.inflection import singular
from nlg_server.realization.symbols import Attribute, Symbols, Word, folded


class _NounPhrase(NamedTuple):
    """ "a | {size} iced | coffee | with milk"."""

    determiner: Symbols
    counted: bool
    modifiers: Symbols
    head: Word
    tail: Symbols

    @property
    def noun(self) -> tuple[str, str, str]:
        """What it names, whatever its values: a "return flight" is not just any "flight"."""
        fixed = tuple(symbol for symbol in self.modifiers if isinstance(symbol, Word))
        return key_of(fixed), singular(folded(self.head.text)), key_of(self.tail)


def _read(symbols: Symbols, kind: Kind | None) -> _NounPhrase | None:
    if not symbols:  # A preposition with nothing after it.
        return None
    words = [folded(symbol.text) for symbol in symbols]
    counted = kind is Kind.COUNT and isinstance(symbols[0], Attribute)
    start = int(counted or words[0] in lexicon.DETERMINERS)
    end = next(
        (at for at in range(start, len(words)) if words[at] in lexicon.FUNCTION_WORDS), len(words)
    )
    head = symbols[end - 1]
    if end == start or not isinstance(head, Word) or not head.text.isalpha():
        return None
    return _NounPhrase(symbols[:start], counted, symbols[start : end - 1], head, symbols[end:])


def head_noun(symbols: Symbols, kind: Kind | None) -> str | None:
    phrase = _read(symbols, kind)
    return phrase.noun[1] if phrase else None


def merge_noun_phrases(first: Complement, second: Complement) -> Complement | None:
    """One complement that says all that both do, or None if they may be different things.

    "a {size} coffee" + "{count} coffees" -> "{count} {size} coffees"
    """
    if first.preposition != second.preposition or (first.wh and second.wh):
        return None
    if first.wh or second.wh:
        gap, other = (first, second) if first.wh else (second, first)
        return gap if _asks_about(gap, other) else None
    if key_of(first.symbols) == key_of(second.symbols):
        return first
    for specific, general in ((first, second), (second, first)):
        if specific.kind is Kind.MONEY and _is_just_money(general):
            return specific
    one, other_phrase = _read(first.symbols, first.kind), _read(second.symbols, second.kind)
    if one is None or other_phrase is None or one.noun != other_phrase.noun:
        return None
    return _merged(first, one, second, other_phrase)


def _merged(
    first: Complement, one: _NounPhrase, second: Complement, other: _NounPhrase
) -> Complement | None:
    if (one.counted and other.counted) or holds_value(one.tail):
        return None
    host = other if other.counted or not (one.counted or holds_value(first.symbols)) else one
    values = [symbol for symbol in (*one.modifiers, *other.modifiers) if type(symbol) is Attribute]
    if len(values) > 3 or any(not symbol.space for symbol in (*one.modifiers, *other.modifiers)):
        return None
    if host.counted and other.head.space + one.head.space != "  ":
        return None
    fixed = [symbol for symbol in host.modifiers if isinstance(symbol, Word)]
    # A word after a value may belong to it, as in "a {length} inch pizza".
    if fixed and (len(values) > 1 or (values and not holds_value(host.modifiers))):
        return None
    modifiers = host.modifiers if fixed else tuple(dict.fromkeys(values))
    kind = Kind.COUNT if host.counted else first.kind or second.kind
    return first._replace(symbols=(*host.determiner, *modifiers, host.head, *host.tail), kind=kind)


def _is_just_money(complement: Complement) -> bool:
    words = key_of(complement.symbols).split()
    return words[-1] in lexicon.WORDS_FOR_MONEY and lexicon.DETERMINERS.issuperset(words[:-1])


def _asks_about(gap: Complement, other: Complement) -> bool:
    """ "How many tickets" takes the place of a plain "tickets"."""
    if other.kind is not None or not (gap.is_object or gap.stranded):
        return False
    if gap.kind is Kind.MONEY and _is_just_money(other):
        return True
    phrase = _read(other.symbols, None)
    asked = singular(folded(gap.wh[-1].text))
    return phrase is not None and phrase.noun == ("", asked, "")
