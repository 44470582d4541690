"""Whether a designer's sentences can be said, and joined."""

from collections.abc import Collection, Iterator
from itertools import combinations

from nlg_server.config.schema import Intention, ResponseConfig, SlotConfig
from nlg_server.planning.content import analyse
from nlg_server.planning.english.clauses import Focus, Whole
from nlg_server.planning.goals import Goal, closer_of
from nlg_server.planning.planner import Planner
from nlg_server.planning.seeding import staple_trees
from nlg_server.planning.state import Known, State
from nlg_server.planning.tasks import Line, Task
from nlg_server.realization.symbols import Attribute, Concept, read_symbols, write_symbols
from nlg_server.service.bot import Bot
from nlg_server.service.checks.findings import Finding, error, note, warning
from nlg_server.service.sensitive_slots import secret_in


def sentence_findings(bot: Bot) -> Iterator[Finding]:
    for name, config in bot.config.tasks.items():
        task = bot.planners[name].task
        for slot in config.slots.values():
            yield from _own_value(bot, slot)
            yield from _unsaid_no(slot, task)
            yield from _secret(slot)
            yield from _needs_other_values(slot)
        yield from _clashes(bot.planners[name], list(config.slots.values()))
        if not task.english:
            message = f"Task `{name}` is not in English, so its sentences stay whole."
            remedy = "If it is in English after all, add `language: en`."
            yield from () if bot.config.language else (note(config.where, message, remedy),)
        elif any(slot.is_said for slot in task.slots.values()):
            yield from _whole_sentences(task)
            yield from _pronouns(task)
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


def _unsaid_no(slot: SlotConfig, task: Task) -> Iterator[Finding]:
    if slot.statements and task.slots[slot.name].statements_by_value.keys() == {"true"}:
        message = (
            "This statement cannot be turned into one for a no, so a no is not said back, "
            "and a confirmation that needs it is canned."
        )
        remedy = "Write both: `statement: {true: ..., false: ...}`."
        yield warning(slot.statements[0].where, message, remedy)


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


def _lines(task: Task) -> Iterator[tuple[Line, str | None]]:
    """Each sentence, with the slot that it asks for."""
    for slot in task.slots.values():
        yield from ((line, None) for line in slot.all_statements())
        yield from ((line, slot.name) for line in slot.questions)


def _quoted(line: Line) -> str:
    text = " ".join(write_symbols(line.symbols).split())
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def _whole_sentences(task: Task) -> Iterator[Finding]:
    for line, asked in _lines(task):
        reading = analyse(task, line.symbols, asked)
        if isinstance(reading, Whole) and not reading.conjoinable:
            message = f"{_quoted(line)} stays whole: {reading.reason}."
            yield note(line.where, message, "It is said as written; a plainer one can be joined.")


def _pronouns(task: Task) -> Iterator[Finding]:
    statements = [line for line, asked in _lines(task) if not asked]
    rivals = [s for s in statements if task.referents.focus_of(s.symbols) is Focus.OTHER]
    for slot in task.slots.values() if rivals else ():
        pronouns = [task.referents.loose_pronoun(line.symbols) for line in slot.questions]
        if pronouns and all(pronouns):
            message = (
                f'The "{pronouns[0]}" of {_quoted(slot.questions[0])} could be misread after a '
                f"statement such as {_quoted(rivals[0])}, so it is not asked after one."
            )
            remedy = "Add a question that names the thing, and more answers will be said back."
            yield note(slot.questions[0].where, message, remedy)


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
    can_ask = has_pattern or closer_of(response) in planner.phrasebook.concepts(task)
    if response.intention is Intention.CONFIRM and not can_ask:
        message = f"`{name}` is never generated: in this language it has no way to ask for a yes."
        remedy = 'Put your "Is that right?" in its `question`, or in the rule `CONFIRM_QUESTION`.'
        yield error(where, message, remedy)
