"""Faults in a domain that do not stop it from loading, but change what users are told."""

import re
from collections.abc import Iterator
from typing import Any

from nlg_server.config.errors import Location, Problem
from nlg_server.config.suggestions import did_you_mean
from nlg_server.rasa.canned import PRO_ERROR_RESPONSE
from nlg_server.rasa.conditions import compile_condition
from nlg_server.rasa.domain import Domain
from nlg_server.rasa.predicates import Predicate
from nlg_server.rasa.slots import Slot
from nlg_server.rasa.templates import TemplateError
from nlg_server.rasa.variations import Variation, protocol_carries

_BUILT_IN_SLOTS = frozenset(
    [
        "requested_slot",
        "session_started_metadata",
        "knowledge_base_listed_objects",
        "knowledge_base_last_object",
        "knowledge_base_last_object_type",
        "language",
        "flow_hashes",
        "silence_timeout",
        "consecutive_silence_timeouts",
    ]
)
_CARRIED_AS = {
    "custom": "Put it under a key, so that `custom` is a mapping.",
    "attachment": "Write it as a mapping with `type` and `payload`, or use `image`.",
    "buttons": "Write a list of mappings with `title` and `payload`.",
    "elements": "Write a list of mappings.",
}
_ENVIRONMENT_VARIABLE = re.compile(r"\$\{([A-Z][A-Z0-9_]*)\}")


def domain_problems(domain: Domain) -> list[Problem]:
    problems = serving_problems(domain)
    for name, variations in domain.responses.items():
        for variation in variations:
            for cause, remedy in _condition_faults(variation, domain):
                message = f"A condition of `{name}` {cause}."
                problems.append(Problem(variation.where, message, remedy))
    return problems


def serving_problems(domain: Domain) -> list[Problem]:
    """Where a bot that replies through a server would say less than it does by itself."""
    problems = [
        problem
        for name, variations in domain.responses.items()
        for variation in variations
        for problem in _lost_parts(name, variation, domain)
    ]
    if domain.flow_steps and PRO_ERROR_RESPONSE not in domain.responses:
        message = "Rasa Pro's built-in responses are in none of these files, so they go unsaid."
        remedy = "Name the trained model, or its folder, as a second domain."
        problems.append(Problem(Location(domain.sources[0]), message, remedy))
    return problems


def _lost_parts(name: str, variation: Variation, domain: Domain) -> Iterator[Problem]:
    for key, part in variation.parts.items():
        if not protocol_carries(key, part):
            message = f"The NLG protocol cannot carry this `{key}` of `{name}`, so it is left out."
            yield Problem(variation.where, message, _CARRIED_AS.get(key, "Write it as text."))
    for variable in dict.fromkeys(_ENVIRONMENT_VARIABLE.findall(str(variation.parts))):
        if variable not in domain.slots:
            message = f"`${{{variable}}}` in `{name}` is not replaced."
            remedy = "Set the environment variable for this server, and use no quotes."
            yield Problem(variation.where, message, remedy)


def _condition_faults(variation: Variation, domain: Domain) -> Iterator[tuple[str, str]]:
    condition = variation.condition
    if isinstance(condition, str):
        yield from _predicate_faults(condition, domain)
        return
    if condition == []:
        yield "is empty, so Rasa never picks the variation", "Remove `condition`."
    for item in condition or ():
        name = str(item["name"])
        if name in domain.slots:
            yield from _value_faults(domain.slots[name], item["value"])
        else:
            yield from _unknown_slot(name, domain)


def _predicate_faults(source: str, domain: Domain) -> Iterator[tuple[str, str]]:
    try:
        predicate = compile_condition(source)
    except TemplateError as error:
        yield f"does not parse: {error}", "Correct its syntax."
        return
    for name in predicate.names if isinstance(predicate, Predicate) else ():
        if name.startswith("slots."):
            yield from _unknown_slot(name.split(".")[1], domain)
        else:
            yield f"reads `{name}` as an unknown name", f"Write `slots.{name}` or `'{name}'`."


def _unknown_slot(name: str, domain: Domain) -> Iterator[tuple[str, str]]:
    if name not in domain.slots and name not in _BUILT_IN_SLOTS:
        yield f"tests the unknown slot `{name}`", did_you_mean(name, domain.slots)


def _value_faults(slot: Slot, value: Any) -> Iterator[tuple[str, str]]:
    # Rasa does not convert what it puts in a slot, so the mappings overrule the declared type.
    set_values = [slot.initial_value, *(mapping.value for mapping in slot.mappings)]
    if value is None or any(type(value) is type(known) and value == known for known in set_values):
        return
    never = f"can never match: `{slot.name}` is a {slot.type} slot, and {value!r} is"
    is_number = isinstance(value, int | float)
    is_listed = str(value).casefold() in map(str.casefold, slot.values)
    if slot.type == "bool" and value not in (True, False):
        yield f"{never} not true or false", "Write `true` or `false`, without quotes."
    elif slot.type == "float" and not is_number:
        yield f"{never} not a number", "Write the number without quotes."
    elif slot.type == "text" and not isinstance(value, str):
        yield f"{never} not text", "Put the value in quotes, or change the slot's type."
    elif slot.type == "list" and not isinstance(value, list):
        yield f"{never} not a list", "Write the whole list, in square brackets."
    elif slot.type == "categorical" and slot.values and not is_listed:
        yield f"{never} none of its values", did_you_mean(str(value), slot.values)
