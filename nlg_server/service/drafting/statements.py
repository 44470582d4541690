"""Drafts a slot's statement, and decides whether it may go live unread."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nlg_server.config.schema import Kind
from nlg_server.planning.english.answers import Answer, affirmation, answer_to, core_question
from nlg_server.rasa.slots import Slot, SlotMapping
from nlg_server.rasa.variations import Variation
from nlg_server.realization.inflection import is_plural, singular
from nlg_server.realization.vocabulary import word_set
from nlg_server.service import sensitive_slots
from nlg_server.service.drafting.choices import choices_of

_FROM_THE_USER = {"from_entity", "from_llm", "from_text", "from_intent", "from_trigger_intent"}
_NOT_CLEARLY_HARMLESS = "it is not clearly a harmless place, date, time, count or choice"
_POLITE = word_set("ask enter give please provide share specify tell")
_OF_CHOOSING = word_set(
    "want like prefer preferred choose select need looking size class cuisine type kind"
)
# Without one of these, "your city" or "Where are you from?" is where someone lives.
_OF_A_JOURNEY = re.compile(
    r"\b(arriv|depart|destination|origin|fly|flight|go|head|leav|travel|trip|visit|stay|hotel|book"
    r"|rent|return|driv|eat|din|look|start|journey|airport|station|branch|store)"
)


class Statement(NamedTuple):
    text: str | Mapping[str, str]
    """A sentence, or one for each value."""
    withheld: str | None = None
    """Why it is left commented out."""


class AskedSlot(NamedTuple):
    task: str
    slot: Slot
    kind: Kind
    variations: Sequence[Variation]
    in_flow: bool

    @property
    def prompts(self) -> list[str]:
        return [variation.text for variation in self.variations if variation.text]

    @property
    def mappings(self) -> list[SlotMapping]:
        if self.in_flow:  # A flow's slot with no mapping is filled by the language model.
            return list(self.slot.mappings) or [SlotMapping("from_llm")]
        return [each for each in self.slot.mappings if each.applies(self.task, self.slot.name)]


def draft_statement(asked: AskedSlot, english: bool) -> Statement:
    name, prompts = asked.slot.name, asked.prompts
    placeholder = f"{{{name}}}"
    secret = sensitive_slots.secret_in([name, *prompts, *asked.slot.values])
    warning = secret and f"it may be {secret}"
    if not english:
        return Statement(f"... {placeholder} ...", warning or "write it in the bot's language")
    answers = [(answer, each) for each in prompts if (answer := answer_to(each, name, asked.kind))]
    if not answers or asked.slot.type == "bool":
        return _guess(asked, warning)
    answer, prompt = min(answers, key=lambda pair: pair[0].doubt is not None)
    choices = choices_of(asked.slot, asked.variations) if asked.kind is Kind.TEXT else {}
    by_value = _by_value(answer, asked, choices)
    withheld = (
        warning
        or _harm(asked, prompt, choices)
        or _doubt_of_source(asked, bool(by_value))
        or answer.doubt
    )
    if choices and not any(choices.values()):
        withheld = withheld or "its values look like ids, so write a statement for each"
    return Statement(by_value or answer.text, withheld)


def _guess(asked: AskedSlot, warning: str | None) -> Statement:
    name = asked.slot.name
    is_yes_or_no = asked.slot.type == "bool" or any(m.value is True for m in asked.mappings)
    if is_yes_or_no and all(isinstance(each.value, bool | None) for each in asked.mappings):
        said = next(filter(None, map(affirmation, asked.prompts)), None)
        text = said or {"true": "You said yes.", "false": "You said no."}
        return Statement(text, warning or "a yes or no is seldom worth repeating")
    label = " ".join(sensitive_slots.words_of(name))
    verb = "are" if is_plural(label.rpartition(" ")[2]) else "is"
    return Statement(f"The {label} {verb} {{{name}}}.", warning or "its wording is a guess")


def _by_value(
    answer: Answer, asked: AskedSlot, choices: Mapping[str, str | None]
) -> dict[str, str]:
    """Empty where one sentence will do: the values are words, and nothing else can get in."""
    is_open = any(mapping.type == "from_text" for mapping in asked.mappings)
    are_words = all(words and words.lower() == value for value, words in choices.items())
    if (are_words and not is_open) or asked.slot.type == "list":
        return {}
    placeholder = f"{{{asked.slot.name}}}"
    sentences = {
        value: answer.text.replace(placeholder, words) for value, words in choices.items() if words
    }
    return {value: re.sub(r"\ba (?=[aeio])", "an ", text) for value, text in sentences.items()}


def _harm(asked: AskedSlot, prompt: str, choices: Mapping[str, str | None]) -> str | None:
    name, kind = asked.slot.name, asked.kind
    question = core_question(prompt).lower()
    asking = sensitive_slots.words_of(re.sub(r"['\u2019]\w+", "", question))
    own_words = [
        word for word in sensitive_slots.words_of(name) if word not in asked.task.lower().split("_")
    ]
    entities = [mapping.entity or "" for mapping in asked.mappings]
    everything = [name, *asked.prompts, *entities, *choices, *filter(None, choices.values())]
    if kind is Kind.MONEY:
        return "it is an amount of money"
    if kind is Kind.NAME or sensitive_slots.is_personal(everything):
        return "it is personal"
    # At a clinic or a login, only the day and hour of a visit are safe to repeat.
    is_delicate = sensitive_slots.secret_in([asked.task]) or sensitive_slots.is_personal(
        [asked.task]
    )
    if sensitive_slots.secret_in(everything) or (
        is_delicate and kind not in (Kind.DATE, Kind.TIME)
    ):
        return _NOT_CLEARLY_HARMLESS
    if not all(
        word in _POLITE or sensitive_slots.is_everyday(word) for word in (*asking, *own_words)
    ):
        return _NOT_CLEARLY_HARMLESS
    if kind is Kind.PLACE and (not _OF_A_JOURNEY.search(question) or "deliver" in question):
        return "it may be where someone lives"
    if kind is Kind.COUNT and re.search(r"\b(do|have) you (have|take|eat|get)\b", question):
        return None if re.search(r"\b(bags|suitcases|guests)\b", question) else "it is personal"
    if kind is Kind.TEXT and not _asks_for_a_choice(asking, bool(choices)):
        return _NOT_CLEARLY_HARMLESS
    return None


def _asks_for_a_choice(words: Sequence[str], has_options: bool) -> bool:
    """True of "Which room would you like?", but not of "What is your room number?"."""
    if sensitive_slots.CHOICES.isdisjoint(map(singular, words)) or "number" in words:
        return False
    return has_options or not _OF_CHOOSING.isdisjoint(words)


def _doubt_of_source(asked: AskedSlot, by_value: bool) -> str | None:
    types = {mapping.type for mapping in asked.mappings}
    if not types or not types <= _FROM_THE_USER:
        return "an action fills it, so it may not hold what the user said"
    if asked.slot.initial_value is not None:
        return "it starts with a value that the user did not give"
    if by_value:
        return None
    if types.isdisjoint({"from_entity", "from_llm"}) and "from_text" in types:
        return "it holds the user's whole message, whatever that is"
    set_values = {
        str(mapping.value).lower() for mapping in asked.mappings if mapping.value is not None
    }
    if set_values - {value.lower() for value in asked.slot.values}:
        return "an intent sets it to a value that may not be a word"
    if "from_text" in types and asked.kind is Kind.TEXT:
        return "it may hold the user's whole message"
    return None
