"""Agreement of a designer's nouns and verbs with a count or a list. If unsure, it declines."""

from collections.abc import Mapping

from nlg_server.realization.inflection import (
    Form,
    conjugate,
    counted_singular,
    plural,
    verb_lemma,
    word_classes,
)
from nlg_server.realization.shapes import Number, Shape
from nlg_server.realization.symbols import Attribute, Symbols, Word
from nlg_server.realization.vocabulary import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    PLURAL_AUXILIARIES,
    PREPOSITIONS,
    SENTENCE_ENDS,
    is_label,
    word_at,
    word_set,
)

_SINGULAR_AUXILIARIES = {one: many for many, one in PLURAL_AUXILIARIES.items()}
_LONGEST_NOUN_PHRASE = 5
_PLURAL_ENDINGS = word_set("s es ren")
_QUALIFIERS = word_set("only just still now currently also about around exactly already")
_CLAUSE_OPENERS = SENTENCE_ENDS | {"", ",", ":", ";", "so", "that", "but", "because", "if"}
_VERBS_AFTER_BARE_NUMBER = word_set("works sounds suits seems fits means looks makes equals")
_RATINGS = word_set("star bedroom bed inch seat door person piece digit")
"""After a number and before a plural, these describe it: "{n} star hotels"."""
PLURAL_MODIFIERS = word_set(
    "kids sports drinks sales arts games clothes mens womens ladies savings"
)
_ALWAYS_PLURAL = word_set("fries chips nachos pants jeans shorts scissors thanks")
_AFTER_NOUN = word_set("old long left available remaining early late each total free overdue")
_NOT_COUNTED = word_set(
    """percent yen won yuan baht rand quid cash change credit luggage baggage data storage memory
    total extra more less max maximum minimum am pm min sec large small medium regular standard
    economy business first second double single plain cheese pepperoni water fish staff overall
    daily weekly monthly yearly online downtown upstairs home interest tax deposit off
    insurance money information advice bread rice"""
) | _AFTER_NOUN  # fmt: skip


def agree(symbols: Symbols, shapes: Mapping[str, Shape]) -> Symbols:
    """ "There are {n} seats." becomes "There is {n} seat." when the count is one."""
    # From the end, since dropping "(s)" moves what follows it.
    for index in reversed(range(len(symbols))):
        symbol = symbols[index]
        shape = shapes.get(symbol.name) if isinstance(symbol, Attribute) else None
        if shape is None or shape.number is None:
            continue
        if shape.number is not Number.LIST:
            symbols = _agree_with_count(symbols, index, shape.number is Number.ONE)
        elif word_at(symbols, index - 1) not in DETERMINERS:
            symbols = _agree_verb(symbols, index, index, one=False)
    return symbols


def _agree_with_count(symbols: Symbols, index: int, one: bool) -> Symbols:
    if word_at(symbols, index - 1) in ("a", "an", "#") or _names_something(symbols, index):
        return symbols
    places = _noun_phrase(symbols, index)
    if places and (length := _plural_ending_of_value(symbols, places[-1])):
        after = places[-1] + 1
        kept = () if one else (Word("s", ""),)
        symbols = symbols[:after] + kept + symbols[after + length :]
        return _agree_verb(
            _agree_existential(symbols, index, one), index, places[-1] + len(kept), one
        )
    head = counted_noun(symbols, index)
    if head is None:
        if word_at(symbols, index + 1) == "of":
            return (
                _agree_verb(_agree_existential(symbols, index, one), index, index, one)
                if one
                else symbols
            )
        stands_alone = not places and word_at(symbols, index + 1) != "-"
        return _agree_existential(symbols, index, one) if one and stands_alone else symbols
    noun = word_at(symbols, head)
    if symbols[head].text[:-1].isupper() and not symbols[head].text.isupper():
        noun = noun[:-1] if one else noun
    elif ending := _optional_ending(symbols, head):
        symbols = symbols[: head + 1] + symbols[head + 4 :]
        noun = noun if one else noun + ending
    elif one:
        noun = counted_singular(noun)
    elif counted_singular(noun) == noun:
        if word_at(symbols, index - 1) in DETERMINERS:
            return symbols
        noun = plural(noun)
    symbols = _respelled(symbols, head, noun)
    if one and word_at(symbols, head + 1) in ("'", "\u2019") and not symbols[head + 1].space:
        symbols = _respelled(symbols, head + 1, "'s")  # "1 year's experience"
    if one and word_at(symbols, head + 1) in ("who", "that", "which"):
        symbols = with_verb(symbols, head + 2, one)
    return _agree_verb(_agree_existential(symbols, index, one), index, head, one)


def _names_something(symbols: Symbols, index: int) -> bool:
    """The number counts nothing in "Flight {n} leaves at noon" or "{n} works for me"."""
    if word_at(symbols, index + 1) in _VERBS_AFTER_BARE_NUMBER:
        return word_at(symbols, index - 1) in _CLAUSE_OPENERS or is_label(symbols, index - 1)
    if is_label(symbols, index - 1):
        return True
    before = word_at(symbols, index - 1)
    is_only_noun = (
        before.isalpha() and before not in FUNCTION_WORDS and word_classes(before) <= {"NOUN"}
    )
    return is_only_noun and word_at(symbols, index - 2) in _CLAUSE_OPENERS | PREPOSITIONS


def _noun_phrase(symbols: Symbols, index: int) -> list[int]:
    """The places of the words after a count that may belong to what it counts."""
    places = []
    for place in range(index + 1, min(len(symbols), index + 1 + _LONGEST_NOUN_PHRASE)):
        word = word_at(symbols, place)
        is_content = word[0].isalnum() and word not in FUNCTION_WORDS
        if not symbols[place].space or not (is_content or isinstance(symbols[place], Attribute)):
            break
        places.append(place)
    return places


def counted_noun(symbols: Symbols, index: int) -> int | None:
    """The place of the noun that a value counts: "tickets" in "{n} adult tickets"."""
    places = _noun_phrase(symbols, index)
    if not places:
        return None
    if _optional_ending(symbols, places[-1]):
        return places[-1]
    plurals = [place for place in places if _is_common_plural(symbols[place].text)]
    if plurals:
        head = plurals[0]
        if head > places[0] and _is_singular_with_verb(symbols, index, head):
            return head - 1
        if head > places[0] and word_at(symbols, places[0]) in _RATINGS:
            return None
        is_modifier = head + 1 in plurals and word_at(symbols, head) in PLURAL_MODIFIERS
        return head + 1 if is_modifier else head
    while places and word_at(symbols, places[-1]) in _AFTER_NOUN:
        places.pop()
    # Of several nouns, the first may be a measure: "{n} inch pizza".
    if not places or not all(_is_adjective(word_at(symbols, place)) for place in places[:-1]):
        return None
    return places[-1] if _is_countable(symbols[places[-1]].text) else None


def _is_singular_with_verb(symbols: Symbols, index: int, head: int) -> bool:
    """In "{n} guest needs a cot", what looks like a plural is the verb."""
    word = word_at(symbols, head)
    verb = verb_lemma(word, Form.THIRD_PERSON)
    # "lives" and "leaves" are far more often verbs here.
    is_verb = word_at(symbols, head + 1) in DETERMINERS or verb != counted_singular(word)
    return word_at(symbols, index - 1) in _CLAUSE_OPENERS and verb is not None and is_verb


def _is_common_plural(word: str) -> bool:
    if word.endswith("s") and word[:-1].isupper():
        return len(word) > 2  # "SUVs"
    return word.islower() and word not in _ALWAYS_PLURAL and counted_singular(word) != word


def _is_adjective(word: str) -> bool:
    return word in ("more", "extra", "adult", "child") or "ADJ" in word_classes(word)


def _is_countable(word: str) -> bool:
    return (
        word.islower()
        and len(word) > 2
        and word not in _NOT_COUNTED
        and ("NOUN" in word_classes(word) and not word.endswith("ing"))
    )


def _optional_ending(symbols: Symbols, index: int) -> str:
    """The "s" of "ticket(s)"."""
    opening, ending, closing = (word_at(symbols, index + step) for step in (1, 2, 3))
    return ending if (opening, closing) == ("(", ")") and ending in _PLURAL_ENDINGS else ""


def _plural_ending_of_value(symbols: Symbols, index: int) -> int:
    """How many symbols the ending of "{animal}s" or "{animal}(s)" takes."""
    if not isinstance(symbols[index], Attribute):
        return 0
    is_attached = word_at(symbols, index + 1) == "s" and not symbols[index + 1].space
    return 1 if is_attached else 3 * bool(_optional_ending(symbols, index))


def _before_qualifiers(symbols: Symbols, index: int) -> int:
    index -= 1
    while word_at(symbols, index) in _QUALIFIERS:
        index -= 1
    return index


def _agree_existential(symbols: Symbols, index: int, one: bool) -> Symbols:
    before = _before_qualifiers(symbols, index)
    word, earlier = word_at(symbols, before), word_at(symbols, before - 1)
    if word == ("there're" if one else "there's"):
        return _respelled(symbols, before, "there's" if one else "there're")
    if word == "been" and word_at(symbols, before - 2) == "there":
        return _with_auxiliary(symbols, before - 1, one)
    if word == "there":
        return _with_auxiliary(symbols, before - 1, one)
    return _with_auxiliary(symbols, before, one) if earlier == "there" else symbols


def _agree_verb(symbols: Symbols, index: int, head: int, one: bool) -> Symbols:
    """Where the phrase from `index` to `head` is a subject, make its verb agree."""
    before = _before_qualifiers(symbols, index)
    if word_at(symbols, before) in ("the", "your", "our"):
        before -= 1
    if word_at(symbols, before) in AUXILIARIES and word_at(symbols, before - 1) in _CLAUSE_OPENERS:
        is_question = word_at(symbols, len(symbols) - 1) == "?"
        is_whole_subject = word_at(symbols, head + 1) != "and"
        return (
            _with_auxiliary(symbols, before, one) if is_question and is_whole_subject else symbols
        )
    if word_at(symbols, before) not in _CLAUSE_OPENERS:
        return symbols
    verb = head + 1
    while word_at(symbols, verb) in _QUALIFIERS:
        verb += 1
    word = word_at(symbols, verb)
    if word in PREPOSITIONS or word in _AFTER_NOUN:
        return _with_auxiliary(symbols, _end_of_modifier(symbols, verb), one)
    return with_verb(symbols, verb, one)


def with_verb(symbols: Symbols, verb: int, one: bool) -> Symbols:
    word = word_at(symbols, verb)
    if word in FUNCTION_WORDS or not word.isalpha():
        return _with_auxiliary(symbols, verb, one)
    if one and verb_lemma(word, Form.BASE) and not verb_lemma(word, Form.PAST):
        return _respelled(symbols, verb, conjugate(word, Form.THIRD_PERSON))
    if one and word == "cost":
        return _respelled(symbols, verb, "costs")
    lemma = None if one else verb_lemma(word, Form.THIRD_PERSON)
    # A list may only describe the next word: "{toppings} slices are ready".
    if lemma and word_at(symbols, verb + 1) not in AUXILIARIES | SENTENCE_ENDS | {","}:
        return _respelled(symbols, verb, lemma)
    return symbols


def _end_of_modifier(symbols: Symbols, index: int) -> int:
    """Skip "of ice" in "{n} bags of ice are ready"."""
    while isinstance(symbols[index], Attribute) or (
        (word := word_at(symbols, index))[0].isalnum()
        and (word not in FUNCTION_WORDS or word in PREPOSITIONS or word in DETERMINERS)
    ):
        index += 1
        if index == len(symbols):
            break
    return index if word_at(symbols, index - 1) != "to" else len(symbols)


def _with_auxiliary(symbols: Symbols, index: int, one: bool) -> Symbols:
    agreeing = (PLURAL_AUXILIARIES if one else _SINGULAR_AUXILIARIES).get(word_at(symbols, index))
    return _respelled(symbols, index, agreeing) if agreeing else symbols


def _respelled(symbols: Symbols, index: int, text: str) -> Symbols:
    """Replace a word, keeping the designer's capitals and apostrophe."""
    old = symbols[index]
    if "\u2019" in old.text:
        text = text.replace("'", "\u2019")
    if old.text.lower().startswith(text):
        text = old.text[: len(text)]
    elif old.text[0].isupper():
        text = text.capitalize()
    return (*symbols[:index], Word(text, old.space), *symbols[index + 1 :])
