"""The best wording as Rasa responses that are right in every state in which Rasa picks them.

Rasa prints a value as it is stored, and its conditions only test equality. It takes a variation
with no condition only when no conditional one matches. So a sentence that says `{slot}` is a
default, guarded by a plain question for `slot` being null; a sentence for one of a few listed
values is conditional on that value.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from nlg_server.config.schema import Intention, Kind
from nlg_server.planning.goals import Goal
from nlg_server.rasa.variations import Variation
from nlg_server.service.bot import Bot
from nlg_server.service.generation import Generator
from nlg_server.service.preview.rankings import preview
from nlg_server.service.preview.scenes import Scene
from nlg_server.service.prompts import asking_responses, plain_variations
from nlg_server.service.yaml_text import block, key

Parts = dict[str, Any]

# A sentence is safe if its words do not change with the value, as "a" and "an" do.
_PROBES = ("Qzq{}x", "Aqz{}x")
_PRINTED_AS_SAID = (Kind.PLACE, Kind.NAME, Kind.TEXT)
_MOST_LISTED_VALUES = 20


@dataclass(frozen=True, slots=True)
class Export:
    responses: Mapping[str, list[Parts]]
    left_out: Mapping[str, str]
    """Responses that Rasa could not say rightly by itself, each with the reason."""

    def yaml(self) -> str:
        lines = ["# Put these in place of the responses of the same names in your domain."]
        lines += (f"# Not here: {key(name)}, as {why}." for name, why in self.left_out.items())
        lines += ['version: "3.1"', *block({"responses": dict(self.responses)})]
        return "\n".join(lines) + "\n"


class _NotExportableError(Exception):
    pass


def export_responses(bot: Bot, generator: Generator, wordings: int = 3) -> Export:
    """`wordings` is the most variations for any one state."""
    exporter = _Exporter(bot, generator, wordings)
    responses, left_out = {}, {}
    for response, goal in _goals_in_use(bot):
        try:
            name = _own_name(bot, response, goal)
            responses[name] = exporter.variations(response, goal)
        except _NotExportableError as reason:
            left_out[response] = str(reason)
    return Export(responses, left_out)


def _goals_in_use(bot: Bot) -> Iterator[tuple[str, Goal]]:
    for name, goal in bot.goals:
        asking = asking_responses(bot.domain, goal.task)
        if name in bot.config.responses:
            in_use = True
        elif asking.get(goal.slots[0]):
            in_use = name == asking[goal.slots[0]]
        elif bot.domain.responses:
            in_use = name in bot.domain.responses
        else:
            in_use = name == f"utter_ask_{goal.slots[0]}"
        if in_use:
            yield name, goal


def _own_name(bot: Bot, response: str, goal: Goal) -> str:
    """One form's statements must not be said in another form that shares the response."""
    domain = bot.domain
    askers = {goal.task for name, goal in bot.goals if name == response}
    askers -= {task for task in askers if asking_responses(domain, task)}
    askers |= {
        task
        for task in {**domain.forms, **domain.flows}
        if response in asking_responses(domain, task).values()
    }
    if len(askers) < 2:
        return response
    if goal.task in domain.forms and len(goal.slots) == 1:
        return f"utter_ask_{goal.task}_{goal.slots[0]}"
    raise _NotExportableError("several tasks share it")


def _when(slot: str, value: object) -> Parts:
    return {"condition": [{"type": "slot", "name": slot, "value": value}]}


class _Exporter:
    def __init__(self, bot: Bot, generator: Generator, wordings: int) -> None:
        self._bot, self._generator, self._wordings = bot, generator, wordings

    def variations(self, response: str, goal: Goal) -> list[Parts]:
        written = self._bot.domain.responses.get(response, ())
        plain = plain_variations(written)
        specific = [dict(each.parts) for each in written if each not in plain]
        if any(_is_jinja(each) for each in plain):
            raise _NotExportableError("it is a Jinja template")
        # Ours would compete with the bot's own conditions, which must win.
        has_conditions = any(each.condition and not each.channel for each in written)
        if goal.intention is Intention.REQUEST:
            texts = self._request(response, goal, may_use_conditions=not has_conditions)
        elif goal.intention is Intention.CONFIRM and not has_conditions:
            texts = self._confirmation(response, goal, plain)
        else:
            raise _NotExportableError("Rasa cannot tell which of its values are there")
        return [text | parts for text in texts for parts in _other_parts(plain)] + specific

    def _request(self, response: str, goal: Goal, may_use_conditions: bool) -> list[Parts]:
        if len(goal.slots) > 1:
            raise _NotExportableError("which slots it asks for depends on those that are known")
        questions = self._texts(response, goal, {})
        if not questions:
            raise _NotExportableError("it has no generated sentence that needs no value")
        order = list(asking_responses(self._bot.domain, goal.task))
        order = order or list(self._bot.config.tasks[goal.task].slots)
        earlier = order[: order.index(goal.slots[0])] if goal.slots[0] in order else []
        if not (earlier and may_use_conditions):
            return questions
        slot = earlier[-1]
        if self._prints_as_said(goal.task, slot):
            saying = self._with_placeholders(response, goal, [slot])
            return (
                [*saying, *(_when(slot, None) | each for each in questions)]
                if saying
                else questions
            )
        return questions + [
            _when(slot, value) | each
            for value in self._listed_values(slot)
            for each in self._texts(response, goal, {slot: value})
        ]

    def _confirmation(self, response: str, goal: Goal, plain: list[Variation]) -> list[Parts]:
        task = self._bot.planners[goal.task].task
        slots = [slot for slot in goal.slots if task.slots[slot].is_said]
        if unfit := [slot for slot in slots if not self._prints_as_said(goal.task, slot)]:
            raise _NotExportableError(f"Rasa would print {key(unfit[0])} as it is stored")
        saying = self._with_placeholders(response, goal, slots)
        fallback = [each.text for each in plain if each.text and "{" not in each.text]
        if not (saying and fallback):
            raise _NotExportableError("it has no text that is right when a value is missing")
        return [*saying, *(_when(slot, None) | {"text": fallback[0]} for slot in slots)]

    def _prints_as_said(self, task: str, name: str) -> bool:
        """Not so a timestamp, a count that its noun must agree with, a list or an id."""
        slot = self._bot.planners[task].task.slots.get(name)
        declared = self._bot.domain.slots.get(name)
        if slot is None or slot.wording or not slot.statements:
            return False
        if slot.kind is Kind.TEXT and name in self._bot.domain.takes_whole_message(task):
            return False
        stored_as = declared.type if declared else "any"
        is_text = stored_as == "text" or (stored_as == "any" and slot.kind is not Kind.TEXT)
        return is_text and slot.kind in _PRINTED_AS_SAID

    def _listed_values(self, name: str) -> list[object]:
        declared = self._bot.domain.slots.get(name)
        if declared is None or len(declared.values) > _MOST_LISTED_VALUES:
            return []
        return [True, False] if declared.type == "bool" else list(declared.values)

    def _with_placeholders(self, response: str, goal: Goal, slots: list[str]) -> list[Parts]:
        found = []
        for probe in _PROBES:
            values = {slot: probe.format(place) for place, slot in enumerate(slots)}
            texts = self._ranked(response, goal, values)
            for slot, value in values.items():
                texts = [text.replace(value, f"{{{slot}}}") for text in texts]
            found.append(texts)
        safe = [text for text in found[0] if text in found[1]]
        return [{"text": text} for text in safe[: self._wordings]]

    def _texts(self, response: str, goal: Goal, values: Mapping[str, Any]) -> list[Parts]:
        return [{"text": text} for text in self._ranked(response, goal, values)[: self._wordings]]

    def _ranked(self, response: str, goal: Goal, values: Mapping[str, Any]) -> list[str]:
        """The sentences that say just these values and ask nothing further, in Rasa's format."""
        # A slot's initial value need not last, so none may show through.
        unset = dict.fromkeys(self._bot.domain.slots)
        scene = Scene(response, goal.task, unset | dict(values))
        asks = goal.slots if goal.intention is Intention.REQUEST else ()
        return [
            each.text
            for each in preview(self._bot, self._generator, scene, Random(0)).sentences
            if set(each.says) == set(values)
            and each.asks == asks
            and "{" not in each.text
            and "}" not in each.text
        ]


def _is_jinja(variation: Variation) -> bool:
    metadata = variation.parts.get("metadata")
    return isinstance(metadata, dict) and metadata.get("template") == "jinja"


def _other_parts(variations: list[Variation]) -> list[Parts]:
    """The distinct sets of buttons, images and so on."""
    distinct: list[Parts] = []
    for variation in variations:
        parts = {name: part for name, part in variation.parts.items() if name not in ("text", "id")}
        if parts not in distinct:
            distinct.append(parts)
    return distinct or [{}]
