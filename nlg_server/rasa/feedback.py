"""What the user's latest message says about the prompt before it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

import msgspec

from nlg_server.config.schema import TOP_SCORE, FeedbackConfig, FeedbackIntent
from nlg_server.rasa.events import Event, History
from nlg_server.rasa.prompt_record import PromptRecord

_FALLBACK_INTENT = "nlu_fallback"
_FALLBACK_RESPONSES = frozenset({"utter_default", "utter_ask_rephrase"})


class Outcome(StrEnum):
    ANSWERED = "answered"
    REASKED = "reasked"
    MISUNDERSTOOD = "misunderstood"
    """Rasa fell back."""
    CORRECTED = "corrected"


class Reaction(msgspec.Struct, gc=False):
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
    turn: list[Event] = []
    for event in reaction.earlier:
        if event.event == "bot":
            if event.record:
                return event
            turn.append(event)
        elif event.event == "user":
            if event.intent not in config.intents or len(turn) > 1:
                break
            turn.clear()
    return turn[0] if turn else None


class Result(msgspec.Struct, gc=False):
    response: str | None
    record: PromptRecord | None
    outcome: Outcome


def outcomes_of(
    reaction: Reaction, response: str, is_prompt: bool, in_form: bool
) -> Iterator[Result]:
    """How prompts fared by the message, as seen from a request for `response`.

    An answer counts once no validator can refuse it: at the next prompt, or when the form is over.
    Small talk, a change of subject and silence are nobody's fault, and have no outcome.
    """
    for prompt in reaction.earlier:
        if prompt.event in ("bot", "user"):
            break
    else:
        return
    if prompt.event != "bot":
        return
    replies, slots = _replies_and_slots(reaction.since)
    record = prompt.record
    if reaction.message.intent == _FALLBACK_INTENT or response in _FALLBACK_RESPONSES:
        if not replies:
            yield Result(prompt.response, record, Outcome.MISUNDERSTOOD)
        return
    settled = not any(replies) if is_prompt else not (in_form or replies)
    if response == prompt.response:
        if (in_form or is_prompt) and (None in slots.values() or not (slots or replies)):
            yield Result(response, record, Outcome.REASKED)
    elif settled and record and [slot for slot in record.asks if slots.get(slot) is not None]:
        yield Result(prompt.response, record, Outcome.ANSWERED)
    if settled and record and not slots.keys().isdisjoint(record.filled):
        given = {slot: slots[slot] for slot in record.filled if slots.get(slot) is not None}
        yield from _corrected(reaction.earlier, given)


def _replies_and_slots(since: list[Event]) -> tuple[list[PromptRecord | None], dict[Any, Any]]:
    """Each bot message's record, and the slots' latest values."""
    replies = []
    slots: dict[Any, Any] = {}
    for event in since:
        if event.event == "bot":
            replies.append(event.record)
        elif event.event == "slot" and event.name != "requested_slot":
            slots.setdefault(event.name, event.value)
    return replies, slots


def _corrected(earlier: Iterator[Event], given: dict[str, Any]) -> Iterator[Result]:
    """The prompt that got the wrong answer is to blame, not the one that brought it to light."""
    changed: set[str] = set()
    for event in earlier:
        if event.event == "slot" and event.name in given:
            if given.pop(event.name) != event.value:
                changed.add(event.name)
        elif event.event == "bot" and (asker := event.record) and changed & set(asker.asks):
            changed -= set(asker.asks)
            yield Result(event.response, asker, Outcome.CORRECTED)
        if not (given or changed) or event.event == "reset_slots":
            return
