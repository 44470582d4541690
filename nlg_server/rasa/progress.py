"""How far a conversation has come with some tasks, read from Rasa's own events alone.

Nothing here looks at the `nlg` key, so generated and canned conversations are measured alike.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from nlg_server.rasa.events import Event, History
from nlg_server.rasa.protocol import NlgRequest
from nlg_server.rasa.turns import FALLBACKS

_CANCELLATIONS = frozenset({"action_deactivate_loop", "action_deactivate_form"})


@dataclass(frozen=True, slots=True)
class Course:
    """What counts as taking part in some tasks, and as finishing one."""

    required_slots: Mapping[str, Sequence[str]]
    """By task. None is empty."""
    forms: Collection[str]
    prompts: Collection[str]
    questions: Collection[str]
    """The prompts that expect an answer."""
    goal_responses: Collection[str] = ()
    asides: Collection[str] = ()
    """Intents after which a question is resumed, and not asked again."""


class Progress(msgspec.Struct, gc=False):
    message_at: float
    """With `event_count`, this orders a conversation's requests."""
    event_count: int
    completed: bool = False
    turns: int | None = None
    """The user's messages from the first prompt to completion, if the tracker shows both."""
    reasks: int = 0
    """So far in the session, as with `fallbacks`. Both are 0 when they cannot have grown."""
    fallbacks: int = 0


def read_progress(request: NlgRequest, history: History, course: Course) -> Progress:
    """Most requests need only the latest exchange: earlier ones had requests of their own."""
    message = opening = closing = None
    fell_back = False
    assigned = []
    for event in history:
        kind = event.event
        if kind == "slot":
            assigned.append(event.name)
        elif kind == "action":
            fell_back = fell_back or event.name in FALLBACKS
        elif kind == "user":
            message = message or event
            fell_back = fell_back or event.intent in FALLBACKS
        elif kind == "bot":
            if message and (opening := event.response):
                break
        elif kind == "active_loop" and event.name is None:
            closing = closing or event
    at = message.timestamp if message else None
    progress = Progress(at if type(at) is float else 0.0, len(request.tracker.events))
    response = request.response
    if closing and _closed_in_full(request, history, closing, course):
        progress.completed = True
    else:
        closing = None
        progress.completed = response in course.goal_responses or (
            bool(assigned) and _filled_without_form(request, history, assigned, course)
        )
    moved_on = opening != response and opening in course.questions
    if progress.completed or fell_back or (response in course.questions and not moved_on):
        _count(progress, response, history, closing, course)
    return progress


def _closed_in_full(request: NlgRequest, history: History, closing: Event, course: Course) -> bool:
    """Whether this `active_loop` event ended one of the forms, uncancelled and filled."""
    events = iter(history)
    changed_since: set[str | None] = set()
    was_reset = False
    for event in events:
        if event is closing:
            break
        was_reset |= event.event == "reset_slots"
        if event.event == "slot":
            changed_since.add(event.name)
    form, values = _run_before(events)
    if form is None:
        return False
    # The action that follows a form often clears its slots, so the present values may not tell.
    slots = request.tracker.slots
    required = course.required_slots.get(form, ())
    return bool(required) and all(
        (values if was_reset or slot in changed_since else slots).get(slot) is not None
        for slot in required
    )


def _run_before(events: Iterator[Event]) -> tuple[str | None, dict[str | None, Any]]:
    """The form that was running unless it was cancelled, and the slots' values at that point."""
    loop = action = None
    values: dict[str | None, Any] = {}
    for event in events:
        if event.event == "slot":
            values.setdefault(event.name, event.value)
        elif event.event == "action":
            action = action or event.name
        elif event.event == "active_loop":
            loop = loop or event
        elif event.event == "reset_slots" and loop:
            break
    if action in _CANCELLATIONS:
        return None, values
    # In a long form its start is out of sight, but the action that closes a form bears its name.
    return loop.name if loop else action, values


def _filled_without_form(
    request: NlgRequest, history: History, assigned: Collection[str | None], course: Course
) -> bool:
    """A flow, or a set of slots that stories fill, has no event for its end."""
    tracker = request.tracker
    for task, required in course.required_slots.items():
        if task == tracker.form or not any(slot in assigned for slot in required):
            continue
        if any(tracker.slots.get(slot) is None for slot in required):
            continue
        if task not in course.forms or not any(each.event == "active_loop" for each in history):
            return True
    return False


def _count(
    progress: Progress, response: str, history: History, closing: Event | None, course: Course
) -> None:
    """From the session's first prompt on."""
    events = list(history)
    events.reverse()
    question = None
    is_prompted = was_answered = has_failed = False
    turns = 0
    for event in events:
        kind = event.event
        if kind == "bot":
            said = event.response
            is_prompted = is_prompted or said in course.prompts
            if said in course.questions:
                progress.reasks += was_answered and said == question
                question, was_answered = said, False
        elif not is_prompted:
            continue
        elif kind == "user":
            turns += 1
            was_answered = was_answered or event.intent not in course.asides
            has_failed = event.intent in FALLBACKS
            progress.fallbacks += has_failed
        elif kind == "action" and event.name in FALLBACKS and not has_failed:
            has_failed = True
            progress.fallbacks += 1
        elif kind == "active_loop" and event.name is None:
            question = None  # A form that is begun anew repeats nothing.
            if event is closing:
                progress.turns = turns
    progress.reasks += was_answered and response == question
    if progress.completed and is_prompted and closing is None:
        progress.turns = turns
