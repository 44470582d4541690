"""Whether a config's tasks, slots and responses are those of the bot."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from nlg_server.config.errors import Location
from nlg_server.config.schema import Intention, ResponseConfig, SlotConfig, TaskConfig
from nlg_server.config.suggestions import did_you_mean
from nlg_server.planning.tasks import phrases_of
from nlg_server.service.bot import Bot
from nlg_server.service.checks.findings import Finding, error, note, warning
from nlg_server.service.prompts import asking_responses, plain_variations

_LIKE_A_MISSPELLING = 0.8
_SENTENCE_BREAK = re.compile(r"(?<=[.?!])\s+")
_FACT = re.compile(r"\{[\w-]+\}|https?://\S*\w|\d+")
_INTRODUCTION = re.compile(r"(?i)\b(?:confirm|check|details|following|summary|review|here)")


def domain_findings(bot: Bot) -> Iterator[Finding]:
    for task in bot.config.tasks.values():
        yield from _task_name(bot, task)
        for slot in task.slots.values():
            if slot.name not in bot.domain.slots:
                yield from _unknown_slot(bot, task, slot)
                continue
            yield from _values(bot, slot)
            if slot.questions:
                yield from _question(bot, task, slot)
    for response in bot.config.responses.values():
        if response.name in bot.domain.responses:
            yield from _canned_wins(bot, response.name, response.where)
            yield from _lost_facts(bot, response)
            continue
        message = f"`{response.name}` is not in the domain, so only an action can ask for it."
        others = bot.domain.responses.keys() - bot.config.responses.keys()
        meant = _misspelling_of(response.name, others)
        remedy = "Add it there, with a text to fall back on."
        yield warning(response.where, message, f"Did you mean `{meant}`?" if meant else remedy)


def _misspelling_of(name: str, known: Collection[str]) -> str | None:
    names = {each.casefold(): each for each in sorted(known)}
    close = get_close_matches(name.casefold(), names, n=1, cutoff=_LIKE_A_MISSPELLING)
    return names[close[0]] if close else None


def _task_name(bot: Bot, task: TaskConfig) -> Iterator[Finding]:
    forms = {**bot.domain.forms, **bot.domain.flows}
    if task.name in forms:
        return
    unclaimed = {name: slots for name, slots in forms.items() if name not in bot.config.tasks}
    asked = {name for name, slot in task.slots.items() if slot.questions}
    alike = (name for name, slots in unclaimed.items() if asked and asked <= set(slots))
    if meant := _misspelling_of(task.name, unclaimed) or next(alike, None):
        message = f"Task `{task.name}` is no form or flow of the domain."
        yield warning(task.where, message, f"Did you mean `{meant}`?")


def _unknown_slot(bot: Bot, task: TaskConfig, slot: SlotConfig) -> Iterator[Finding]:
    intentions = {
        goal.intention
        for _, goal in bot.goals
        if goal.task == task.name and slot.name in goal.slots
    }
    if Intention.INFORM in intentions and Intention.REQUEST not in intentions:
        return  # An action may send it as an argument.
    message = f"The domain has no slot `{slot.name}`."
    others = bot.domain.slots.keys() - task.slots.keys()
    if slot.questions or _misspelling_of(slot.name, others):
        yield error(slot.where, message, did_you_mean(slot.name, sorted(others)))
    else:
        remedy = "Add it there, unless an action sends it as an argument."
        yield warning(slot.where, message, remedy)


def _values(bot: Bot, slot: SlotConfig) -> Iterator[Finding]:
    declared = bot.domain.slots[slot.name]
    values = ["true", "false"] if declared.type == "bool" else [v.lower() for v in declared.values]
    if not (values and slot.statements_by_value):
        return
    for value, phrases in slot.statements_by_value.items():
        if value not in values and not (declared.type == "bool" and value in ("yes", "no")):
            where = phrases[0].where if phrases else slot.where
            message = f"`{value}` is no value of `{slot.name}`."
            yield warning(where, message, did_you_mean(value, values))
    missing = [value for value in values if value not in slot.statements_by_value]
    if missing and declared.type != "bool":
        message = f"`{slot.name}` has no statement for {', '.join(f'`{v}`' for v in missing)}."
        yield note(slot.where, message, "It is not said back then, and a confirmation is canned.")


def _question(bot: Bot, task: TaskConfig, slot: SlotConfig) -> Iterator[Finding]:
    domain = bot.domain
    is_form = task.name in domain.forms
    asking = asking_responses(domain, task.name)
    names = [f"utter_ask_{task.name}_{slot.name}", f"utter_ask_{slot.name}"]
    response = asking.get(slot.name) or next((n for n in names if n in domain.responses), None)
    if asking and slot.name not in asking:
        message = f"`{slot.name}` is not among the slots that `{task.name}` asks for."
        remedy = "Add it there or remove its question, unless an action adds it to the form."
        yield warning(slot.where, message, remedy)
    elif response is None:
        asked_otherwise = any(
            (each.task, each.intention) == (task.name, Intention.REQUEST)
            and slot.name in (each.slots or task.slots)
            for each in bot.config.responses.values()
        )
        if not asked_otherwise:
            message = f"Rasa would never ask for this question: the domain has no `{names[1]}`."
            yield warning(slot.where, message, "Add that response, with a text to fall back on.")
    elif response not in bot.config.responses:
        goal = bot.goals.find(response, task.name if is_form or task.name in domain.flows else None)
        if goal is None or goal.task != task.name:
            message = f"`{response}` is asked for `{slot.name}`, but leads to no single task."
            remedy = f"Say under `responses:` which task and slot `{response}` asks for."
            yield warning(slot.where, message, remedy)
        else:
            yield from _canned_wins(bot, response, slot.where, slot.name)


def _lost_facts(bot: Bot, response: ResponseConfig) -> Iterator[Finding]:
    """Terms, prices and the like in the canned text, which generation would leave unsaid."""
    slots = bot.config.tasks[response.task].slots
    own = [phrase for slot in slots.values() for phrase in phrases_of(slot)]
    written = " ".join(phrase.text for phrase in (*own, *response.questions))
    for variation in plain_variations(bot.domain.responses[response.name]):
        for sentence in _SENTENCE_BREAK.split(variation.text or ""):
            facts = _FACT.findall(sentence)
            is_remark = "{" not in sentence and sentence.endswith(".") and sentence.count(" ") > 4
            is_lost = is_remark and not _INTRODUCTION.search(sentence) and sentence not in written
            if is_lost or any(
                fact not in written and fact.strip("{}") not in slots for fact in facts
            ):
                message = f'Once `{response.name}` is generated, it no longer says "{sentence}"'
                keeps = (
                    "its `question`" if response.intention is Intention.CONFIRM else "a sentence"
                )
                yield warning(response.where, message, f"If that matters, put it in {keeps}.")
                return


def _canned_wins(
    bot: Bot, response: str, where: Location, asked: str | None = None
) -> Iterator[Finding]:
    variations = bot.domain.responses[response]
    plain = plain_variations(variations)
    always_holds = any(
        isinstance(each.condition, list)
        and each.channel is None
        and [(item["name"], item["value"]) for item in each.condition] == [(asked, None)]
        for each in variations
    )
    remedy = (
        f"Remove those that generation should replace ({variations[0].where})."
        if variations
        else ""
    )
    if variations and (always_holds or not plain):
        message = f"`{response}` is left to its conditional or channel variations, which win."
        yield warning(where, message, remedy)
    elif plain and all("custom" in each.parts and not each.text for each in plain):
        message = f"`{response}` is a `custom` payload with no text, so it is never generated."
        yield warning(where, message, f"Give it a `text` ({plain[0].where}).")
    elif len(plain) < len(variations):
        message = f"`{response}` has conditional or channel variations, which win where they match."
        yield note(where, message, remedy)
