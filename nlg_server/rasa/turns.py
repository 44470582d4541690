"""What has happened since a task's last prompt."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

import msgspec

from nlg_server.rasa.events import Event, History

FALLBACKS = frozenset({"action_default_fallback", "action_two_stage_fallback", "nlu_fallback"})
_MOST_REPEATS_READ = 3


class Exchange(msgspec.Struct, gc=False):
    """The events between one prompt of a task and the next."""

    prompt: Event | None = None
    """The prompt that it began with. None if the session holds no earlier one."""
    has_answer: bool = False
    message: Event | None = None
    """The user's latest."""
    assigned: dict[str, None] = msgspec.field(default_factory=dict)
    cleared: set[str] = msgspec.field(default_factory=set)
    """Slots set to nothing, as a validator does with an answer that it refuses."""
    restarted: set[str] = msgspec.field(default_factory=set)
    """Slots that were cleared for a fresh start, so that their next value corrects nothing."""
    fell_back: bool = False
    digressed: bool = False
    """The bot said something else in it."""

    @property
    def intent(self) -> str | None:
        return self.message.intent if self.message else None


class Turn(msgspec.Struct, gc=False):
    new: set[str]
    """Slots whose value the last prompt could not know, corrected ones included."""
    corrected: set[str]
    repeats: list[Exchange]
    """The exchanges that began with this very response, newest first."""
    heard: list[str]
    """The templates of the latest prompts, newest first."""


def read_turn(
    history: History,
    response: str,
    task: str,
    prompts: Mapping[str, Collection[str]],
    filled: Mapping[str, Any],
) -> Turn:
    """`prompts` maps the task's response names to the slots that they ask for."""
    events = _without_undone_slots(history)
    last = exchange = _read_exchange(events, task, prompts)
    repeats = []
    while exchange.prompt and exchange.prompt.response == response and exchange.has_answer:
        repeats.append(exchange)
        if len(repeats) == _MOST_REPEATS_READ:
            break
        exchange = _read_exchange(events, task, prompts)
    records = [each.prompt.record for each in repeats or [last] if each.prompt]
    heard = [record.template for record in records if record]
    assigned = [slot for slot in last.assigned if slot in filled]
    if last.prompt is None:
        return Turn(set(filled), _corrected_unprompted(history, filled), repeats, heard)
    record = records[0]
    if record:
        first_answers = filled.keys() - record.filled
    else:
        first_answers = set(assigned).intersection(prompts.get(last.prompt.response or "", ()))
    first_answers |= last.restarted.intersection(assigned)
    unsure = [slot for slot in assigned if slot not in first_answers]
    before = _values_before(history, last.prompt, unsure) if unsure else {}
    changed = {slot for slot in unsure if before.get(slot) != filled[slot]}
    corrected = {slot for slot in changed if before.get(slot) is not None}
    return Turn(first_answers | changed, corrected, repeats, heard)


def _without_undone_slots(history: History) -> Iterator[Event]:
    """A fallback rewinds the user's message with the slots that it filled; a reset undoes all."""
    rewinds = 0
    for event in history:
        if event.event == "reset_slots":
            return
        if event.event == "rewind":
            rewinds += 1
        elif rewinds and event.event == "user":
            rewinds -= 1
        elif rewinds and event.event == "slot":
            continue
        yield event


def _read_exchange(events: Iterator[Event], task: str, prompts: Collection[str]) -> Exchange:
    exchange = Exchange()
    form_started = False
    for event in events:
        kind = event.event
        if kind == "slot":
            _note_slot(exchange, event)
        elif kind == "bot":
            if event.response in prompts or ((record := event.record) and record.task == task):
                exchange.prompt = event
                break
            exchange.digressed = True
        elif kind == "user" and not exchange.has_answer:
            exchange.has_answer, exchange.message = True, event
        elif kind == "active_loop":
            form_started |= event.name is not None
        elif kind == "action":
            exchange.fell_back |= event.name in FALLBACKS
    exchange.fell_back |= exchange.intent in FALLBACKS
    if form_started:
        exchange.restarted |= exchange.cleared
    return exchange


def _note_slot(exchange: Exchange, event: Event) -> None:
    slot = event.name or ""
    if event.value is not None:
        exchange.assigned[slot] = None
        return
    exchange.cleared.add(slot)
    if exchange.has_answer:
        exchange.restarted.add(slot)


def _values_before(history: History, mark: Event, slots: Collection[str]) -> dict[str, Any]:
    """What these slots held when the marked event happened."""
    values: dict[str, Any] = {}
    passed = False
    for event in _without_undone_slots(history):
        passed = passed or event is mark
        if passed and event.event == "slot" and event.name in slots:
            values.setdefault(event.name or "", event.value)
            if len(values) == len(slots):
                break
    return values


def _corrected_unprompted(history: History, filled: Mapping[str, Any]) -> set[str]:
    """With no prompt to go by, the user's latest message is what may have changed a value."""
    message = next((event for event in history if event.event == "user"), None)
    before = _values_before(history, message, filled) if message and filled else {}
    return {slot for slot, value in before.items() if value is not None and value != filled[slot]}
