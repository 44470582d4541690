"""Reads a request as the planner's state, and words its values."""

from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from nlg_server.config.schema import TOP_SCORE, FeedbackConfig, Intention
from nlg_server.planning.content import analyse
from nlg_server.planning.english.clauses import Clause
from nlg_server.planning.english.joins import distributed_predicate
from nlg_server.planning.goals import Goal, Goals
from nlg_server.planning.state import Known, Repeat, State
from nlg_server.planning.tasks import Line, Slot, Task
from nlg_server.rasa.domain import Domain
from nlg_server.rasa.events import History
from nlg_server.rasa.feedback import score_of
from nlg_server.rasa.turns import Exchange, Turn, read_turn
from nlg_server.realization.prepositions import modifies_noun
from nlg_server.realization.surroundings import negates
from nlg_server.realization.symbols import Attribute, folded
from nlg_server.realization.values import ValueWriter, Worded

FAILURES_BEFORE_HELP = 2
_NOTHING_AT_ALL = frozenset(
    {"nothing", "none", "nobody", "no one", "nowhere", "never", "no", "n/a"}
)
_NOTHING: frozenset[str] = frozenset()
_known = lru_cache(4096)(Known)
"""Finding one is quicker than making one, and equal states then compare by identity."""


class Situation(NamedTuple):
    state: State
    values: Mapping[str, Worded]
    filled: tuple[str, ...]
    heard: Sequence[str] = ()


class SituationReader:
    def __init__(
        self,
        task: Task,
        goals: Goals,
        domain: Domain,
        writer: ValueWriter,
        feedback: FeedbackConfig,
    ) -> None:
        self._task = task
        self._feedback = feedback
        self._writer = writer
        self._prompts = {
            name: goal.slots if goal.intention is Intention.REQUEST else ()
            for name, goal in goals
            if goal.task == task.name and goal.intention is not Intention.INFORM
        }
        self._order = domain.forms.get(task.name) or domain.flows.get(task.name, ())
        self._capturable = domain.fillable_unasked(task.name)
        self._asked_alone = domain.takes_whole_message(task.name)
        self._said = {name: slot for name, slot in task.slots.items() if slot.is_said}
        self._silent_on_nothing = {
            name
            for name, slot in task.slots.items()
            if any(_needs_something(line) for line in slot.statements)
        }
        self._possible_twins = _possible_twins(task)

    def read(
        self,
        goal: Goal,
        values: Mapping[str, Any],
        response: str,
        history: History,
        has_buttons: bool,
    ) -> Situation | None:
        """None if the goal cannot be met: a confirmation must not leave a value out."""
        is_request = goal.intention is Intention.REQUEST
        filled = {
            slot: value for slot in self._task.slots if (value := values.get(slot)) is not None
        }
        if is_request:
            goal = _still_to_ask(goal, filled)
            for name in goal.slots:
                filled.pop(name, None)  # It is being asked again, so its value is stale.
        said = self._sayable(filled, None if is_request else goal.slots)
        if said is None:
            return None
        known, worded = said
        if goal.intention is Intention.INFORM:
            return Situation(State(goal, len(filled), known), worded, tuple(filled))
        turn = read_turn(history, response, goal.task, self._prompts, filled)
        if not is_request:
            return Situation(State(goal, len(filled), known), worded, tuple(filled), turn.heard)
        state = State(
            goal,
            len(filled),
            known,
            frozenset(turn.new.intersection(worded)),
            frozenset(turn.corrected.intersection(worded)) if turn.corrected else _NOTHING,
            _repeat(turn, goal, self._feedback) if turn.repeats else Repeat.NO,
            None if has_buttons or turn.repeats else self._further_slot(goal, values),
            bool(turn.corrected)
            and not self._said.keys().isdisjoint(turn.corrected - worded.keys()),
        )
        return Situation(state, worded, tuple(filled), turn.heard)

    def _sayable(
        self, filled: Mapping[str, Any], required: Container[str] | None
    ) -> tuple[tuple[Known, ...], dict[str, Worded]] | None:
        """The required slots that have statements, or None if one cannot be said; else all."""
        known: list[Known] = []
        worded: dict[str, Worded] = {}
        for name, value in filled.items():
            slot = self._said.get(name)
            if slot is None or (required is not None and name not in required):
                continue
            words = self._writer.word(value, slot.kind)
            if words and name in self._silent_on_nothing and words.text.lower() in _NOTHING_AT_ALL:
                continue
            entry = self._known(slot, value, words, worded) if words else None
            if words and entry:
                known.append(entry)
                worded[name] = words
            elif required is not None and value not in ("", []):
                return None
        return tuple(known), worded

    def _known(
        self, slot: Slot, value: Any, words: Worded, earlier: Mapping[str, Worded]
    ) -> Known | None:
        case = None
        if slot.statements_by_value:
            case = str(value).lower()
            if case not in slot.statements_by_value and words.shape.truth is not None:
                case = str(words.shape.truth).lower()
            if case not in slot.statements_by_value:
                return None
        shape = words.shape
        if shape.parts and words.text and not slot.wording:
            shape = shape._replace(parts=_NOTHING)
        twin = None
        for other in self._possible_twins.get(slot.name, ()):
            if twin is None and other in earlier and earlier[other].text == words.text != "":
                twin = other
        return _known(slot.name, shape, case, twin)

    def _further_slot(self, goal: Goal, values: Mapping[str, Any]) -> str | None:
        """The slot that the form will ask next, if one answer could fill both."""
        if len(goal.slots) > 1 or goal.slots[0] in self._asked_alone:
            return None
        for slot in self._order:
            if slot != goal.slots[0] and values.get(slot) is None:
                return slot if slot in self._capturable and slot in self._task.slots else None
        return None


def _needs_something(line: Line) -> bool:
    """ "You can't eat nothing" and "There are none in the barn" would mislead."""
    words = [folded(symbol.text) for symbol in line.symbols]
    has_noun = any(
        type(s) is Attribute and modifies_noun(line.symbols, at)
        for at, s in enumerate(line.symbols)
    )
    return any(map(negates, words)) or (words[0].startswith("there") and not has_noun)


def _still_to_ask(goal: Goal, filled: Mapping[str, Any]) -> Goal:
    """Of several slots asked together, those with no value; all, if the bot asks them anew."""
    if len(goal.slots) == 1:
        return goal
    return goal._replace(slots=tuple(s for s in goal.slots if s not in filled) or goal.slots)


def _repeat(turn: Turn, goal: Goal, feedback: FeedbackConfig) -> Repeat:
    if turn.new or not _failed(turn.repeats[0], goal, feedback):
        return Repeat.RESUMED
    failures = sum(_failed(exchange, goal, feedback) for exchange in turn.repeats)
    return Repeat.STUCK if failures >= FAILURES_BEFORE_HELP else Repeat.FAILED


def _failed(exchange: Exchange, goal: Goal, feedback: FeedbackConfig) -> bool:
    """A refused or misunderstood answer, as against a digression or another slot's value."""
    refused = not exchange.cleared.isdisjoint(goal.slots)
    got_nowhere = not (exchange.digressed or exchange.assigned.keys() - {"requested_slot"})
    score = score_of(exchange.message, feedback) if exchange.message else None
    complained = score is not None and score < TOP_SCORE / 2
    return refused or exchange.fell_back or got_nowhere or complained


def _possible_twins(task: Task) -> dict[str, list[str]]:
    """For each slot, the earlier ones whose statement says the same of another subject."""
    anonymous = dict.fromkeys(task.slots, "")
    alike: dict[object, dict[str, str]] = {}
    for name, slot in task.slots.items():
        for line in slot.statements:
            clause = analyse(task, line.symbols, None)
            if isinstance(clause, Clause) and (said := distributed_predicate(clause, anonymous)):
                alike.setdefault(said, {})[name] = clause.subject.key
    twins: dict[str, list[str]] = {}
    for subjects in alike.values():
        for earlier, later in combinations(subjects, 2):
            if subjects[earlier] != subjects[later]:
                twins.setdefault(later, []).append(earlier)
    return twins
