"""Whether a designer's sentences can be said, and joined."""

from collections.abc import Collection, Iterator
from itertools import combinations

from nlg_server.config.schema import Intention, ResponseConfig, SlotConfig
from nlg_server.planning.content import analyse
from nlg_server.planning.english.clauses import Whole
from nlg_server.planning.frames import CONFIRM_QUESTION
from nlg_server.planning.goals import Goal
from nlg_server.planning.planner import Planner
from nlg_server.planning.seeding import staple_trees
from nlg_server.planning.state import Known, State
from nlg_server.planning.tasks import Task
from nlg_server.realization.symbols import Attribute, Concept, read_symbols, write_symbols
from nlg_server.service.bot import Bot
from nlg_server.service.checks.findings import Finding, error, note, warning
from nlg_server.service.privacy import secret_in


def sentence_findings(bot: Bot) -> Iterator[Finding]:
    for name, config in bot.config.tasks.items():
        task = bot.planners[name].task
        for slot in config.slots.values():
            yield from _own_value(bot, slot)
            yield from _secret(slot)
            yield from _needs_other_values(slot)
        yield from _clashes(bot.planners[name], list(config.slots.values()))
        if not task.english:
            message = f"Task `{name}` is not in English, so its sentences stay whole."
            remedy = "If it is in English after all, add `language: en`."
            yield from () if bot.config.language else (note(config.where, message, remedy),)
        elif any(slot.is_said for slot in task.slots.values()):
            yield from _whole_sentences(task)
    for response in bot.config.responses.values():
        yield from _response(bot, response)


def _mentions(text: str) -> frozenset[str]:
    return frozenset(each.slot for each in read_symbols(text) if isinstance(each, Attribute))


def _has_rule(text: str) -> bool:
    return any(isinstance(each, Concept) for each in read_symbols(text))


def _own_value(bot: Bot, slot: SlotConfig) -> Iterator[Finding]:
    silent = [
        each
        for each in slot.statements
        if slot.name not in _mentions(each.text) and not _has_rule(each.text)
    ]
    declared = bot.domain.slots.get(slot.name)
    may_be_yes_or_no = declared is None or (
        declared.type == "bool"
        or any(str(each.value).lower() in ("true", "yes") for each in declared.mappings)
        or "yes" in map(str.lower, declared.values)
    )
    all_silent = len(silent) == len(slot.statements)
    for phrase in silent:
        message = f"This statement does not say {{{slot.name}}}, so it is "
        remedy = f"Put {{{slot.name}}} in it, or write a statement for each value."
        if not all_silent:
            yield warning(phrase.where, f"{message}never used.", remedy)
        elif not may_be_yes_or_no:
            yield warning(phrase.where, f"{message}said only of a yes or no.", remedy)
        elif declared is None:
            yield note(phrase.where, f"{message}said only of a yes or no.", remedy)


def _secret(slot: SlotConfig) -> Iterator[Finding]:
    # Only a statement that holds the value gives it away: "You want a new PIN." does not.
    telling = [each for each in slot.statements if slot.name in _mentions(each.text)]
    texts = [slot.name, *(each.text for each in (*slot.questions, *telling))]
    if telling and (secret := secret_in(texts)):
        message = f"`{slot.name}` may be {secret}, and its statement says it back."
        yield warning(telling[0].where, message, "Remove the statement, unless that is meant.")


def _needs_other_values(slot: SlotConfig) -> Iterator[Finding]:
    needs = [_mentions(question.text) for question in slot.questions]
    if needs and all(needs):
        message = (
            f"Every question for `{slot.name}` says another value, such as {{{min(needs[0])}}}."
        )
        remedy = "Until that is known the canned text is used, so add a question that needs none."
        yield note(slot.questions[0].where, message, remedy)


def _clashes(planner: Planner, slots: list[SlotConfig]) -> Iterator[Finding]:
    """Two slots whose statements all say some third value, which no join can say just once."""
    says = {s.name: [_mentions(each.text) | {s.name} for each in s.statements] for s in slots}
    sharing = [slot for slot in slots if says[slot.name] and min(map(len, says[slot.name])) > 1]
    for first, second in combinations(sharing, 2):
        one, other = says[first.name][0], says[second.name][0]
        if one & other and not _can_say(planner, one | other):
            shared = min(one & other)
            message = (
                f"The statements of `{first.name}` and `{second.name}` can never be said together: "
                f"both say {{{shared}}}."
            )
            remedy = "Give one of them a statement that says only its own value."
            yield warning(second.statements[0].where, message, remedy)


def _can_say(planner: Planner, slots: Collection[str]) -> bool:
    task = planner.task
    known = tuple(Known(slot) for slot in task.slots if slot in slots)
    state = State(Goal(task.name, Intention.INFORM, tuple(slots)), len(known), known)
    return bool(planner.candidates(state, staple_trees(task), wordings=1))


def _whole_sentences(task: Task) -> Iterator[Finding]:
    for slot in task.slots.values():
        lines = [(line, None) for line in slot.all_statements()]
        for line, asked in (*lines, *((line, slot.name) for line in slot.questions)):
            reading = analyse(task, line.symbols, asked)
            if isinstance(reading, Whole):
                text = " ".join(write_symbols(line.symbols).split())
                shown = text if len(text) <= 60 else f"{text[:57]}..."
                message = f'"{shown}" stays whole: {reading.reason}.'
                yield note(
                    line.where, message, "It is said as written; a plainer one can be joined."
                )


def _response(bot: Bot, response: ResponseConfig) -> Iterator[Finding]:
    planner = bot.planners[response.task]
    task, name, where = planner.task, response.name, response.where
    slots = [task.slots[each] for each in response.slots or task.slots]
    if response.intention is Intention.REQUEST:
        for slot in slots:
            if not slot.questions:
                message = f"`{name}` asks for `{slot.name}`, which has no question."
                yield error(where, message, "Give it one, or list the `slots` to ask for.")
        return
    unsaid = ", ".join(f"`{slot.name}`" for slot in slots if not slot.is_said)
    if not any(slot.is_said for slot in slots):
        yield error(where, f"`{name}` has nothing to say.", f"Give a statement to {unsaid}.")
    elif unsaid:
        report = warning if response.slots else note
        yield report(
            where, f"`{name}` leaves out {unsaid}.", "Only a slot with a statement is said."
        )
    has_pattern = any(each.intention is Intention.CONFIRM for each, _ in task.patterns)
    can_ask = has_pattern or CONFIRM_QUESTION in planner.phrasebook.concepts(task)
    if response.intention is Intention.CONFIRM and not can_ask:
        message = f"`{name}` is never generated: in this language it has no way to ask for a yes."
        remedy = (
            f'Under `grammar:`, add `{CONFIRM_QUESTION}:` with your words for "Is that right?".'
        )
        yield error(where, message, remedy)
