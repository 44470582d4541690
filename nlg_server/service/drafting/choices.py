"""The values that a slot offers, and the words for each."""

import json
import re
from collections.abc import Iterator, Sequence

from nlg_server.planning.english.lexicon import FUNCTION_WORDS
from nlg_server.rasa.slots import Slot
from nlg_server.rasa.variations import Variation
from nlg_server.realization.inflection import word_classes
from nlg_server.realization.vocabulary import word_set

_NAMES_NOTHING = FUNCTION_WORDS | word_set(
    "other others another else yes true false unknown default skip cancel all both anything "
    "something whatever n na null"
)
_SHORT_PHRASE = re.compile(r"[^\W_]+(?:[ -][^\W_]+){0,2}")


def choices_of(slot: Slot, variations: Sequence[Variation]) -> dict[str, str | None]:
    """Each value with its words: a button's title or its own. None if it has none fit to say."""
    titles = dict(_buttons(slot, variations))
    values = [value.lower() for value in slot.values] or list(titles)
    written = {value.lower(): value for value in slot.values}
    return {value: _words(written.get(value, value), titles.get(value)) for value in values}


def _buttons(slot: Slot, variations: Sequence[Variation]) -> Iterator[tuple[str, str]]:
    names = {slot.name, *(mapping.entity for mapping in slot.mappings)}
    for variation in variations:
        buttons = variation.parts.get("buttons")
        for button in buttons if isinstance(buttons, list) else ():
            if isinstance(button, dict) and isinstance(title := button.get("title"), str):
                for value in _values_set(str(button.get("payload", "")), names):
                    yield value.lower(), title


def _values_set(payload: str, names: set[str | None]) -> Iterator[str]:
    if payload and not payload.startswith("/"):
        yield payload
    pairs = re.findall(r'"([^"]+)"\s*:\s*("[^"\\\x00-\x1f]*")|([\w-]+)=([^,)]+)', payload)
    for entity, quoted, slot, bare in pairs:
        if (entity or slot) in names:
            yield json.loads(quoted) if quoted else bare.strip()


def _words(value: str, title: str | None) -> str | None:
    spaced = value.replace("_", " ")
    if title and _SHORT_PHRASE.fullmatch(title):
        is_ordinary = title != value and title[1:].islower() and word_classes(title.split()[0])
        phrase = title.lower() if is_ordinary else title
    elif _SHORT_PHRASE.fullmatch(spaced) and all(map(_is_word, re.split("[ -]", spaced))):
        phrase = spaced
    else:
        return None
    return phrase if _NAMES_NOTHING.isdisjoint(phrase.lower().split()) else None


def _is_word(word: str) -> bool:
    """As against a code: `eco`, `XL2`, `p1`."""
    is_name = word.isalpha() and len(word) > 4 and word[1:].islower()
    return is_name or (len(word) > 2 and word.islower() and bool(word_classes(word)))
