"""A made-up moment of a conversation, and the request that Rasa would send at it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from nlg_server.config.schema import Intention, Kind
from nlg_server.config.suggestions import did_you_mean
from nlg_server.planning.goals import Goal
from nlg_server.rasa.prompt_record import PromptRecord
from nlg_server.rasa.protocol import BadRequestError, NlgRequest, decode_request
from nlg_server.service.bot import Bot
from nlg_server.service.drafting.choices import choices_of
from nlg_server.service.prompts import asking_responses

_SAMPLES: Mapping[Kind, Sequence[object]] = {
    Kind.PLACE: ("Lisbon", "Porto", "Madrid"),
    Kind.DATE: ("Friday", "Sunday", "Tuesday"),
    Kind.TIME: ("9 AM", "1 PM", "6 PM"),
    Kind.COUNT: (2, 3, 4),
    Kind.MONEY: ("$40", "$15", "$120"),
    Kind.NAME: ("Alex", "Sam", "Robin"),
}
_IN_ANY_LANGUAGE = (Kind.PLACE, Kind.COUNT, Kind.NAME)
_EARLIER_VALUE = "(an earlier value)"


class SceneError(Exception):
    """The scene names something that the bot lacks. The message gives the remedy."""


@dataclass(frozen=True, slots=True)
class Scene:
    response: str
    task: str | None = None
    """The running form or flow."""
    values: Mapping[str, Any] = field(default_factory=dict)
    """Given in the user's latest message, unless they are `old`."""
    old: Collection[str] = ()
    corrected: Collection[str] = ()
    failures: int = 0
    """How often this question has just been asked in vain."""
    channel: str | None = None


def goal_of(bot: Bot, scene: Scene) -> Goal | None:
    return bot.goals.find(scene.response, scene.task)


def known(what: str, name: str, names: Collection[str]) -> str:
    if name not in names:
        raise SceneError(f"Unknown {what} `{name}`. {did_you_mean(name, names)}")
    return name


def scene_for_response(bot: Bot, response: str, task: str | None = None) -> Scene:
    """With no `task`, the first one that the response belongs to."""
    known("response", response, {**bot.domain.responses, **dict(bot.goals)})
    tasks = (goal.task for name, goal in bot.goals if name == response)
    return Scene(response, task or next(tasks, None))


def scene_for_slot(bot: Bot, slot: str, task: str | None = None) -> Scene:
    """The moment at which `slot` is asked for."""
    tasks = [bot.config.tasks[task]] if task else list(bot.config.tasks.values())
    asking = [(s.name, each.name) for each in tasks for s in each.slots.values() if s.questions]
    task = dict(reversed(asking))[known("question slot", slot, dict(asking))]
    response = asking_responses(bot.domain, task).get(slot)
    own_name = f"utter_ask_{task}_{slot}"
    fallback = own_name if own_name in bot.domain.responses else f"utter_ask_{slot}"
    return Scene(response or fallback, task)


def slots_in_order(bot: Bot, task: str) -> list[str]:
    """As the form asks for them."""
    slots = bot.config.tasks[task].slots
    return [slot for slot in {**asking_responses(bot.domain, task), **slots} if slot in slots]


def sample_values(bot: Bot, task: str) -> dict[str, Any]:
    """A value for each slot, different from the others of its kind."""
    read = bot.planners[task].task
    asking = asking_responses(bot.domain, task)
    values: dict[str, Any] = {}
    for name in slots_in_order(bot, task):
        slot, declared = read.slots[name], bot.domain.slots.get(name)
        variations = bot.domain.responses.get(asking.get(name) or "", ())
        choices = [
            *slot.statements_by_value,
            *(choices_of(declared, variations) if declared else ()),
        ]
        if (declared and declared.type == "bool") or "true" in choices:
            values[name] = True
        elif choices:
            values[name] = choices[0]
        elif slot.kind in (_SAMPLES if read.english else _IN_ANY_LANGUAGE):
            earlier = sum(read.kinds[other] is slot.kind for other in values)
            values[name] = _SAMPLES[slot.kind][earlier % len(_SAMPLES[slot.kind])]
        else:
            values[name] = f"[{name}]"
    return values


def with_samples(bot: Bot, scene: Scene, given: Mapping[str, Any]) -> Scene:
    """The scene as a user who answers one question a turn would reach it."""
    goal = goal_of(bot, scene)
    if goal is None:
        return scene
    samples = sample_values(bot, goal.task) | dict(given)
    if goal.intention is Intention.REQUEST:
        order = list(samples)
        slots = order[: min(map(order.index, goal.slots))]
    else:
        slots = list(goal.slots)
    values = {slot: samples[slot] for slot in slots}
    old = slots[:-1] if goal.intention is Intention.REQUEST else []
    return Scene(scene.response, scene.task, values, old, (), scene.failures, scene.channel)


def tour(bot: Bot, task: str, given: Mapping[str, Any]) -> list[Scene]:
    """Each question of a task in turn, and then its other responses."""
    config = bot.config.tasks[task]
    asked = [slot for slot in slots_in_order(bot, task) if config.slots[slot].questions]
    scenes = {scene.response: scene for scene in (scene_for_slot(bot, s, task) for s in asked)}
    for name, response in bot.config.responses.items():
        if response.task == task:
            scenes.setdefault(name, Scene(name, task))
    return [with_samples(bot, scene, given) for scene in scenes.values()]


def request_for(bot: Bot, scene: Scene) -> NlgRequest:
    slots = {name: slot.initial_value for name, slot in bot.domain.slots.items()}
    tracker = {
        "slots": slots | dict(scene.values),
        "events": list(_events(scene)),
        "active_loop": {"name": scene.task},
    }
    body = {"response": scene.response, "tracker": tracker, "channel": {"name": scene.channel}}
    try:
        return decode_request(msgspec.json.encode(body))
    except BadRequestError as error:
        raise SceneError(f"{error}.") from None


def _events(scene: Scene) -> Iterator[dict[str, Any]]:
    earlier = {slot: value for slot, value in scene.values.items() if slot in scene.old}
    earlier |= dict.fromkeys(scene.corrected, _EARLIER_VALUE)
    if scene.failures:
        earlier = {**scene.values, **earlier}
    record = PromptRecord(
        source="generated",
        task=scene.task or "",
        intention=Intention.REQUEST,
        group=len(earlier),
        tree=None,
        template="",
        asks=(),
        says=(),
        filled=tuple(earlier),
    )
    asked_with = scene.response if scene.failures else None
    yield from _slot_events(earlier)
    for _ in range(max(scene.failures, 1)):
        yield {"event": "bot", "metadata": {"utter_action": asked_with, "nlg": record}}
        yield {"event": "user"}
    yield from _slot_events({s: v for s, v in scene.values.items() if earlier.get(s) is not v})


def _slot_events(values: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    return ({"event": "slot", "name": name, "value": value} for name, value in values.items())
