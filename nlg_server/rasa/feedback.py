"""What the user's latest message says about the prompt before it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

import msgspec

from nlg_server.config.schema import TOP_SCORE, FeedbackConfig, FeedbackIntent
from nlg_server.rasa.events import Event, History
from nlg_server.rasa.prompt_record import PromptRecord

_FALLBACK_INTENT = "nlu_fallback"
_FALLBACK_RESPONSES = frozenset({"utter_default", "utter_ask_rephrase"})
_MOST_MESSAGES_BACK = 4


class Outcome(StrEnum):
    ANSWERED = "answered"
    REASKED = "reasked"
    MISUNDERSTOOD = "misunderstood"
    """Rasa fell back."""
    CORRECTED = "corrected"


class Reaction(NamedTuple):
    """The latest message, with what has happened since."""

    message: Event
    since: list[Event]
    """Newest first."""
    earlier: Iterator[Event]

    @property
    def identity(self) -> object:
        """The same in every request that shows this message. None if nothing tells it apart."""
        message = self.message
        parsed = message.parse_data
        identity = message.message_id or (parsed and parsed.message_id) or message.timestamp
        return identity if isinstance(identity, str | int | float) else None


class _Entity(msgspec.Struct, gc=False):
    entity: Any = None
    value: Any = None


_decode_entities = msgspec.json.Decoder(list[_Entity]).decode


def latest_reaction(history: History) -> Reaction | None:
    events = iter(history)
    since: list[Event] = []
    for event in events:
        if event.event == "user":
            return Reaction(event, since, events)
        since.append(event)
    return None


def score_of(message: Event, config: FeedbackConfig) -> float | None:
    """From 0 to 10. None unless the message is feedback, surely enough, with a score in range."""
    parsed = message.parse_data
    if not (parsed and parsed.intent and (rule := config.intents.get(parsed.intent.name or ""))):
        return None
    confidence = parsed.intent.confidence
    if confidence is not None and confidence < config.min_confidence:
        return None
    return rule.score if rule.entity is None else _entity_score(parsed.entities, rule)


def _entity_score(raw: msgspec.Raw, rule: FeedbackIntent) -> float | None:
    try:
        value = next(each.value for each in _decode_entities(raw) if each.entity == rule.entity)
        word = str(value).strip().lower()
        score = rule.values[word] if word in rule.values else float(word)
    except (StopIteration, ValueError):
        return None
    return score if 0 <= score <= TOP_SCORE else None


def subject_of(reaction: Reaction, config: FeedbackConfig) -> Event | None:
    """The bot's message that the feedback is about: its last generated prompt, or its last words.

    Only its latest turn is in question, unless that merely thanked the user for other feedback.
    """
    last = None
    messages = 0
    for event in reaction.earlier:
        if event.event == "bot":
            if event.record:
                return event
            last = last or event
        elif event.event == "user":
            messages += 1
            if event.intent not in config.intents or messages == _MOST_MESSAGES_BACK:
                break
    return last


def prompt_before(reaction: Reaction) -> Event | None:
    """The bot's last words before the message."""
    for event in reaction.earlier:
        if event.event in ("bot", "user"):
            return event if event.event == "bot" else None
    return None


def outcome_of(
    reaction: Reaction, prompt: Event, record: PromptRecord | None, response: str, settled: bool
) -> Outcome | None:
    """How the prompt fared, seen from a request for `response`. None if that cannot be told.

    `settled` says that no validator can still refuse the answer. Small talk, a change of subject
    and silence are nobody's fault, and have no outcome.
    """
    if reaction.message.intent == _FALLBACK_INTENT or response in _FALLBACK_RESPONSES:
        return Outcome.MISUNDERSTOOD
    slots = {each.name: each.value for each in reversed(reaction.since) if each.event == "slot"}
    slots.pop("requested_slot", None)
    if response == prompt.response:
        refused = None in slots.values()
        got_nowhere = not slots and not any(each.event == "bot" for each in reaction.since)
        return Outcome.REASKED if refused or got_nowhere else None
    if settled and record and any(slots.get(slot) is not None for slot in record.asks):
        return Outcome.ANSWERED
    return None
